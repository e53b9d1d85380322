"""Tests of the scripts. They need a built engine: ROKADE names it, or else the release build."""

import os
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
sys.path.insert(0, str(ROOT / "scripts"))
# Rokade would otherwise answer in the system's language.
os.environ["LANGUAGE"] = "en"


@pytest.fixture
def rokade():
    return os.environ.get("ROKADE", str(ROOT / "target/release/rokade"))


@pytest.fixture
def script():
    return lambda name, *arguments: [sys.executable, ROOT / "scripts" / name, *map(str, arguments)]
