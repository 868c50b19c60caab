"""Prove that every credit is accounted for, and that no table's hands have a gap or a repeat. Exit status 1 if not."""

from argparse import Namespace

from pokersite import boot


def run(options: Namespace) -> int:
    boot.open_existing_site()

    from pokersite import audit  # it needs Django to be set up

    problems, summary = audit.run()
    print(*problems or [summary], sep="\n")
    return 1 if problems else 0
