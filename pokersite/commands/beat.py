"""Run the tick of a scaled-out site. One is enough, and two do no harm."""

from argparse import Namespace

from pokersite import boot


def run(options: Namespace) -> int:
    boot.join_scaled_out_site()

    from jobs import workers  # they need Django to be set up
    from pokersite.celery import app

    print("Ticking.", flush=True)
    workers.beat(app)
    return 0
