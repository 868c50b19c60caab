def bet(state):
    while True:
        print("x" * 100_000, end="")
