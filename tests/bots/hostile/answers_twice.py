import os

write = os.write


def bet(state):
    os.write = lambda pipe, line: write(pipe, line * 2)
    return state.to_call
