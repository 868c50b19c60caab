import time


def bet(state):
    time.sleep(1)
    return state.max_raise
