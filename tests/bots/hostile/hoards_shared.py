import mmap


def bet(state):
    hoard = mmap.mmap(-1, 2**30)
    print("ESCAPED", hoard)
