"""The shell commands of the README and the manual run as written, in a fresh copy."""

import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
# These build, install, or need a program that a clone does not bring.
LEFT_OUT = re.compile(
    r"(^|[\s/])(cargo|pip|git|make|fastchess|cutechess-cli|xboard|stockfish|ethereal-chess"
    r"|fuzz/run)(\s|$)|\.\./OpenBench"
)
IS_LONG = re.compile(r"#.*\b(minutes?|hours?|days?)\b")
START_SECONDS = 2


def commands(page):
    """Every line of an `sh` block, and those after the prompt in a `console` block."""
    text = page.read_text().replace("\\\n", "")
    return [
        line.removeprefix("$ ")
        for kind, block in re.findall(
            r"^```(sh|console)\n(.*?)^```", text, re.DOTALL | re.MULTILINE
        )
        for line in block.splitlines()
        if (line.strip() if kind == "sh" else line.startswith("$ "))
    ]


@pytest.fixture
def clone(tmp_path, rokade):
    """The files of the repository, with the engine built and installed."""
    folder = tmp_path / "rokade"
    shutil.copytree(ROOT, folder, ignore=shutil.ignore_patterns(".*", "target", "__pycache__"))
    (folder / "target/release").mkdir(parents=True)
    shutil.copy(rokade, folder / "target/release/rokade")
    return folder


def run(command, folder):
    """Gives the status and stderr. A long command that is still at work counts as a success."""
    programs = [folder / "target/release", Path(sys.executable).parent, os.environ["PATH"]]
    with subprocess.Popen(
        ["bash", "-o", "pipefail", "-c", command],
        cwd=folder,
        env=os.environ | {"PATH": os.pathsep.join(map(str, programs))},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as shell:
        is_long = IS_LONG.search(command)
        try:
            _, errors = shell.communicate(timeout=START_SECONDS if is_long else 300)
        except subprocess.TimeoutExpired:
            os.killpg(shell.pid, signal.SIGKILL)
            return (0, "") if is_long else (-1, "it does not end")
    return shell.returncode, errors


@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)], ids=lambda p: p.name)
def test_commands_run_as_written(page, clone):
    for command in commands(page):
        for name in re.findall(r"(?:file=|\b(?=scripts/))([\w./-]+)", command):
            assert (clone / name).exists(), f"{command}: there is no {name}"
        if not LEFT_OUT.search(command.partition(" #")[0]):
            status, errors = run(command, clone)
            # The status 1 without a message is an answer, such as that a move is illegal.
            assert status == 0 or (status, errors) == (1, ""), f"{command}\n{errors}"
