"""The shell commands of the README and the manual run as written, and print what is shown."""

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
    """Each line of an `sh` block; and of a `console` block, each command with its output."""
    text, found = page.read_text().replace("\\\n", ""), []
    for kind, block in re.findall(r"^```(sh|console)\n(.*?)^```", text, re.DOTALL | re.MULTILINE):
        if kind == "sh":
            found += [(line, None) for line in block.splitlines() if line.strip()]
        else:
            parts = re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]
            found += [part.partition("\n")[::2] for part in parts]
    return found


def is_as_shown(output, shown):
    """A line of three dots stands for any lines. Spaces at the end of a line do not count."""
    lines = (
        r"(?:.*\n)*" if each == "..." else re.escape(each) + r" *\n" for each in shown.splitlines()
    )
    return re.fullmatch("".join(lines), output) is not None


def test_shown_output_is_compared_line_by_line():
    assert is_as_shown("a\nb\nc\nd \n", "a\n...\nd\n")
    assert not is_as_shown("a\nb\nd\n", "a\nd\n")
    assert not is_as_shown("a\nd\ne\n", "a\n...\nd\n")


@pytest.fixture
def clone(tmp_path, rokade):
    """The files of the repository, with the engine built and installed."""
    folder = tmp_path / "rokade"
    shutil.copytree(ROOT, folder, ignore=shutil.ignore_patterns(".*", "target", "__pycache__"))
    (folder / "target/release").mkdir(parents=True)
    shutil.copy(rokade, folder / "target/release/rokade")
    return folder


def run(command, folder):
    """The status, stdout and stderr. A long command that is still at work counts as a success."""
    programs = [folder / "target/release", Path(sys.executable).parent, os.environ["PATH"]]
    with subprocess.Popen(
        ["bash", "-o", "pipefail", "-c", command],
        cwd=folder,
        env=os.environ | {"PATH": os.pathsep.join(map(str, programs))},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as shell:
        is_long = IS_LONG.search(command)
        try:
            output, errors = shell.communicate(timeout=START_SECONDS if is_long else 300)
        except subprocess.TimeoutExpired:
            os.killpg(shell.pid, signal.SIGKILL)
            return (0, "", "") if is_long else (-1, "", "it does not end")
    return shell.returncode, output, errors


@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)], ids=lambda p: p.name)
def test_commands_run_as_written(page, clone):
    for command, shown in commands(page):
        for name in re.findall(r"(?:file=|\b(?=scripts/))([\w./-]+)", command):
            assert (clone / name).exists(), f"{command}: there is no {name}"
        if not LEFT_OUT.search(command.partition(" #")[0]):
            status, output, errors = run(command, clone)
            # The status 1 without a message is an answer, such as that a move is illegal.
            assert status == 0 or (shown and (status, errors) == (1, "")), f"{command}\n{errors}"
            assert shown is None or is_as_shown(output, shown), f"{command}\n{output}"
