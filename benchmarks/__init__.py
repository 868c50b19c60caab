"""Speed, storage and memory. docs/speed.md holds the current figures."""
