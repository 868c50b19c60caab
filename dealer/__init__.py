"""Bots at a table: the sandbox, builds, the line protocol and the table loop. No Django."""
