"""Git hosting over SSH."""
