about: A sum that already had a currency keeps it, and the card does not call that an assumption.
language: zh
focus: Mate 90
steps:
  - say: 总预算加到5万
    script: [{tool: save_current_requirements, args: {budget: 5万}}]
    expect: {card: ['50,000 美元'], hides: [币种按]}
