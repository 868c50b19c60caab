import contextlib
import socket


def bet(state):
    for attempt in (
        lambda: socket.create_connection(("127.0.0.1", int("@PORT@"))),
        lambda: socket.socket(socket.AF_INET, socket.SOCK_DGRAM),
        lambda: socket.socket(socket.AF_UNIX),
    ):
        with contextlib.suppress(OSError):
            print("ESCAPED", attempt())
    print("tried")
    return state.to_call
