#!/usr/bin/env python3
"""The same as the `pokersite` command."""

from pokersite.cli import main

if __name__ == "__main__":
    main()
