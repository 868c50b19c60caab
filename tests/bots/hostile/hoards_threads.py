import threading
import time


def bet(state):
    threading.stack_size(2**16)
    for _ in range(300):
        threading.Thread(target=time.sleep, args=[9]).start()
    time.sleep(9)
