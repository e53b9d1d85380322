"""An engine that commits the fault named by its argument, and has a hostile name."""

import sys
import time

for line in sys.stdin:
    match line.split()[:1], sys.argv[1]:
        case ["uci"], _:
            print('id name Bad"] [Result "1-0\\\nuciok', flush=True)
        case ["isready"], _:
            print("readyok", flush=True)
        case ["go"], "crash":
            sys.exit(1)
        case ["go"], "illegal":
            print("bestmove a1h7", flush=True)
        case ["go"], "slow":
            time.sleep(0.05)
            print("bestmove 0000", flush=True)
