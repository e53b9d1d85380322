"""The scripts of version 0.1.0 keep their flags, and their folders can be gone on with."""

import shutil
import subprocess
from pathlib import Path

import pytest

RELEASED = Path(__file__).parents[1] / "fixtures/0.1.0"


@pytest.mark.parametrize("line", (RELEASED / "script_flags.txt").read_text().splitlines())
def test_a_script_keeps_its_flags(script, line):
    name, _, flags = line.partition(":")
    usage = subprocess.run(script(name, "--help"), capture_output=True, text=True, check=True)
    assert set(flags.split()) <= set(usage.stdout.replace(",", " ").split())


def test_generations_resume_in_a_released_folder_and_lose_nothing(script, rokade, tmp_path):
    folder = shutil.copytree(RELEASED / "generations", tmp_path / "run")

    def contents(pattern):
        return {path.read_bytes() for path in folder.rglob(pattern)}

    games, networks = contents("*.vf"), contents("*.nnue")
    flags = ["--engine", rokade, "--until=3", "--threads=1", "--match-games=2", "--scale=0.003"]
    subprocess.run(script("generations.py", folder, *flags), check=True, timeout=300)
    assert games < contents("*.vf")
    assert networks < contents("*.nnue")
    # One generation was missing, so one was played.
    assert len(contents("*.nnue") - networks) == 1
    assert (folder / "best.nnue").exists()
