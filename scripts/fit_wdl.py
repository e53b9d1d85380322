#!/usr/bin/env python3
"""Fit the win/draw/loss model to self-play games. This calls `rokade fit-wdl`.

Example:
  rokade selfplay long.vf --as-in-matches --nodes 5000 --positions 200000
  scripts/fit_wdl.py long.vf
"""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path

BUILT = Path(__file__).resolve().parents[1] / "target/release"


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("games", type=Path, nargs="+", help="from rokade selfplay --as-in-matches")
    parser.add_argument(
        "--engine",
        default=os.environ.get("ROKADE")
        or shutil.which("rokade", path=BUILT)
        or shutil.which("rokade"),
        help="default: $ROKADE, the checkout's release build, or rokade on the PATH",
    )
    arguments = parser.parse_args()
    if not arguments.engine:
        parser.error("found no rokade, so name it with --engine")
    command = [arguments.engine, "fit-wdl", "--", *arguments.games]
    try:
        fitted = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
    except OSError as error:
        parser.error(str(error))
    # The lines of the fit itself, without the engine's remark on its own model.
    print(*fitted.stdout.splitlines(keepends=True)[:3], sep="", end="")
    return fitted.returncode


if __name__ == "__main__":
    sys.exit(main())
