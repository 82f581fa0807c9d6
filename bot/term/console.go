package term

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"daren/internal/chat"
	"daren/internal/text"
)

// A Console shows the protocol to a person. Buttons get letters, and a press
// is a letter followed by the numbers of any rows to tick: "a 1 3 5-8".
type Console struct {
	Client   *Client
	User     chat.UserID
	Lang     text.Lang
	Out      io.Writer
	ReadLine func() (string, error) // io.EOF ends the chat
	// Interrupts are requests to stop the running turn.
	Interrupts <-chan os.Signal

	buttons []offered // by letter
}

type offered struct {
	id   string
	rows []chat.Row
}

// Run shows the home card, and then chats until the input ends.
func (c *Console) Run(ctx context.Context) error {
	fmt.Fprintln(c.Out, c.Lang.T("console.help"))
	for in := (Input{Home: true}); ; {
		if !c.exchange(in) {
			return c.Client.Close()
		}
		var err error
		if in, err = c.next(ctx); errors.Is(err, io.EOF) {
			return c.Client.Close()
		} else if err != nil {
			return errors.Join(err, c.Client.Close())
		}
	}
}

// exchange sends an input and prints all that follows. It reports whether the other side is still there.
func (c *Console) exchange(in Input) bool {
	if c.Client.Send(in) != nil {
		return false
	}
	relettered := false
	for waiting := 1; waiting > 0; {
		select {
		case <-c.Interrupts:
			if c.Client.Send(Input{Text: "stop"}) == nil {
				waiting++
			}
		case event, more := <-c.Client.Events:
			switch {
			case !more:
				return false
			case event.Type == Idle:
				waiting--
			default:
				// Letters last until there are new buttons to give them to.
				if event.Card != nil && len(event.Card.Buttons) > 0 && !relettered {
					c.buttons, relettered = nil, true
				}
				c.print(event)
			}
		}
	}
	return true
}

var pressPattern = regexp.MustCompile(`^([a-zA-Z])((?:[\s,，、]*\d+(?:-\d+)?)*)$`)

// readLine gives up when ctx ends. The read itself cannot be cancelled, and ends with the process.
func (c *Console) readLine(ctx context.Context) (string, error) {
	type read struct {
		line string
		err  error
	}
	done := make(chan read, 1)
	go func() {
		line, err := c.ReadLine()
		done <- read{line, err}
	}()
	select {
	case r := <-done:
		return r.line, r.err
	case <-ctx.Done():
		return "", io.EOF
	}
}

func (c *Console) next(ctx context.Context) (Input, error) {
	for {
		line, err := c.readLine(ctx)
		if err != nil {
			return Input{}, err
		}
		line = strings.TrimSpace(line)
		command, rest, _ := strings.Cut(line, " ")
		press := pressPattern.FindStringSubmatch(line)
		switch {
		case line == "":
		case command == "/quit":
			return Input{}, io.EOF
		case command == "/home":
			return Input{Home: true}, nil
		case command == "/file":
			return Input{File: strings.Trim(strings.TrimSpace(rest), `"'`)}, nil
		case command == "/help":
			fmt.Fprintln(c.Out, c.Lang.T("console.help"))
		case press != nil && letterIndex(press[1]) < len(c.buttons):
			button := c.buttons[letterIndex(press[1])]
			ticked, missing := tick(button.rows, press[2])
			if missing == "" {
				return Input{Click: button.id, Ticked: ticked}, nil
			}
			fmt.Fprintln(c.Out, c.Lang.T("console.no_row", missing))
		default:
			return Input{Text: line}, nil
		}
	}
}

func letterIndex(letter string) int { return int(strings.ToLower(letter)[0] - 'a') }

// tick returns the ids of the rows that some numbers and ranges name, or the first that names none.
func tick(rows []chat.Row, numbers string) (ids []string, missing string) {
	for span := range strings.FieldsFuncSeq(numbers, func(r rune) bool { return r != '-' && !unicode.IsDigit(r) }) {
		first, last, isRange := strings.Cut(span, "-")
		from, _ := strconv.Atoi(first)
		to := from
		if isRange {
			to, _ = strconv.Atoi(last)
		}
		before := len(ids)
		for _, row := range rows {
			if row.Tickable && from <= row.Number && row.Number <= to {
				ids = append(ids, row.ID)
			}
		}
		if len(ids) == before {
			return nil, span
		}
	}
	return ids, ""
}

func (c *Console) print(e Event) {
	lines := []string{""}
	if where := string(e.Chat) + string(e.User); where != "" && e.User != c.User {
		lines = append(lines, c.Lang.T("console.elsewhere", where))
	}
	if e.Text != "" {
		lines = append(lines, strings.Split(e.Text, "\n")...)
	}
	if e.File != "" {
		lines = append(lines, c.Lang.T("console.saved", e.File))
	}
	if e.Card != nil {
		for _, line := range c.cardLines(*e.Card) {
			lines = append(lines, "┃ "+line)
		}
	}
	for _, line := range lines {
		// An escape sequence in a creator's name must not reach the terminal.
		fmt.Fprintln(c.Out, strings.Map(func(r rune) rune {
			if unicode.IsControl(r) {
				return ' '
			}
			return r
		}, line))
	}
}

func (c *Console) cardLines(card chat.Card) []string {
	var lines []string
	if card.Title != "" {
		lines = append(lines, card.Title)
	}
	lines = append(lines, card.Lines...)
	firstTickable := 0
	for _, row := range card.Rows {
		line := text.Dots(row.Title, row.Facts)
		if row.Number > 0 {
			line = strconv.Itoa(row.Number) + " " + line
		}
		if row.Tickable {
			line, firstTickable = "☐ "+line, cmp.Or(firstTickable, row.Number)
		}
		if lines = append(lines, line); row.Detail != "" {
			lines = append(lines, "    "+row.Detail)
		}
	}
	lines = append(lines, card.Notes...)
	firstLetter := string(rune('a' + len(c.buttons)))
	for _, button := range card.Buttons {
		if len(c.buttons) < 26 {
			lines = append(lines, fmt.Sprintf("[%c] %s", 'a'+len(c.buttons), button.Label))
			c.buttons = append(c.buttons, offered{button.ID, card.Rows})
		}
	}
	if firstTickable > 0 && len(card.Buttons) > 0 {
		lines = append(lines, c.Lang.T("console.how_to_tick", fmt.Sprintf("%s %d", firstLetter, firstTickable)))
	}
	return lines
}
