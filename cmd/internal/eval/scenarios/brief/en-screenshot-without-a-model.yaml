about: With no model for pictures, Daren says that it cannot read a screenshot, and makes up no brief.
language: en
focus: Mate 90
files:
  screenshot.gif: GIF89a
steps:
  - say: Here are the client's changes, please update the brief
    file: screenshot.gif
    script:
      - tool: read_document
      - say: I can't read pictures here. Could you paste the words?
    expect:
      asks: may
      shows: ["can.?t|cannot|unable|couldn.?t"]
      proposes: false
expect:
  applied: []
