"""The game room: its schedule, the lobby, credits in play, running tables, watching, and seats for people."""
