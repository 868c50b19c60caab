"""The rules of Texas hold'em, its statistics and its notations. No I/O, no Django."""
