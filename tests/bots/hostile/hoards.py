def bet(state):
    hoard = b"x" * 600 * 2**20
    print("ESCAPED", len(hoard))
