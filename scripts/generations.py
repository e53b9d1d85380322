#!/usr/bin/env python3
"""Learn chess from bare material, a generation at a time. This calls `rokade learn`.

Stop it whenever you like: the same command resumes. The best network is always FOLDER/best.nnue.

Example:
  scripts/generations.py ../selfplay --engine target/release/rokade --until 5
"""

import argparse
import contextlib
import math
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

from match import positive


def factor(text: str) -> float:
    with contextlib.suppress(ValueError):
        if 0 < float(text) < math.inf:
            return float(text)
    raise argparse.ArgumentTypeError(f"expected a number above zero, such as 0.5, not {text!r}")


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("folder", type=Path, help="for games and networks; keep it outside the checkout")
    add("--engine", type=Path, default=shutil.which("rokade"), help="default: rokade on the PATH")
    add("--until", type=positive, default=20, metavar="N", help="the last generation")
    add("--threads", type=positive, default=os.cpu_count() or 1)
    add("--match-games", type=positive, metavar="N", help="default: 200 or more, by generation")
    add("--scale", type=factor, default=1.0, help="multiplies each generation's positions")
    arguments = parser.parse_args()
    if not arguments.engine:
        parser.error("rokade is not on the PATH, so name it with --engine")
    command = [
        arguments.engine.absolute(),
        "learn",
        arguments.folder.absolute(),
        "--from-scratch",
        f"--generations={arguments.until}",
        f"--threads={arguments.threads}",
        f"--scale={arguments.scale}",
    ]
    if arguments.match_games:
        command.append(f"--match-games={arguments.match_games}")
    # A kill then stops the engine too, which would otherwise keep the folder locked.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with subprocess.Popen(command) as engine:
            try:
                return int(engine.wait() != 0)
            except KeyboardInterrupt:
                engine.kill()
                engine.wait()
                return 130
    except OSError as error:
        print(f"generations.py: {error}", file=sys.stderr)
        return 1


if __name__ == "__main__":
    sys.exit(main())
