"""Test games, round robins and freezeouts."""
