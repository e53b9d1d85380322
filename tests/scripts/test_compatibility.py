"""The scripts keep the flags of each release, and go on with what those stored."""

import shutil
import subprocess
from pathlib import Path

import pytest
from test_match import games, run

FIXTURES = Path(__file__).parents[1] / "fixtures"
# These only called the binary. CHANGELOG.md says what to run instead.
REMOVED = ("generations.py", "fit_wdl.py")
RELEASED_FLAGS = [
    line
    for release in ("0.1.0", "f1c3bd3")
    for line in (FIXTURES / release / "script_flags.txt").read_text().splitlines()
    if not line.startswith(REMOVED)
]


@pytest.mark.parametrize("line", RELEASED_FLAGS)
def test_a_script_keeps_its_flags(script, line):
    name, _, flags = line.partition(":")
    usage = subprocess.run(script(name, "--help"), capture_output=True, text=True, check=True)
    assert set(flags.split()) <= set(usage.stdout.replace(",", " ").split())


def test_a_released_match_is_resumed(script, rokade, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ROKADE", rokade)
    released = FIXTURES / "f1c3bd3"
    engine, pgn = released / "engine.sh", Path(shutil.copy(released / "match.pgn", tmp_path))
    flags = ["--nodes=200", "--resign=300", "--games=3", "--resume", "--pgn", pgn]
    finished = run(script("match.py", engine, engine, *flags))
    assert "2 games are in" in finished.stderr
    assert "in 3 games" in finished.stdout
    assert pgn.read_bytes().startswith((released / "match.pgn").read_bytes())
    assert [game.headers["Round"] for game in games(pgn)] == ["1", "2", "3"]


def test_learning_goes_on_in_a_released_folder_and_loses_nothing(rokade, tmp_path):
    folder = shutil.copytree(FIXTURES / "0.1.0/generations", tmp_path / "run")

    def contents(pattern):
        return {path.read_bytes() for path in folder.rglob(pattern)}

    played, networks = contents("*.vf"), contents("*.nnue")
    flags = ["--from-scratch", "--generations=3", "--threads=1", "--match-games=2", "--scale=0.003"]
    subprocess.run([rokade, "learn", folder, *flags], check=True, timeout=300)
    assert played < contents("*.vf")
    assert networks < contents("*.nnue")
    # One generation was missing, so one was played.
    assert len(contents("*.nnue") - networks) == 1
    assert (folder / "best.nnue").exists()
