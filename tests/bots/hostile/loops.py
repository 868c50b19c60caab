import signal


def bet(state):
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    while True:
        pass
