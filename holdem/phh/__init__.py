"""PHH, the Poker Hand History format: p1 sits left of the button, and the last player has it."""
