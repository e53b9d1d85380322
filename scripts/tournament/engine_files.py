"""The files that decide how an engine plays, besides its program: networks, books and settings."""

import contextlib
import hashlib
import os
import shutil
import tomllib
from collections.abc import Iterator, Sequence
from pathlib import Path

import epd
from referee import Engine

SETTINGS_FILE = "engine.toml"


def files_digest(engines: Sequence[Engine]) -> str:
    """Changes with the content of any such file, and when one appears or goes."""
    contents = [[content_digest(path) for path in files_read_by(each)] for each in engines]
    return hashlib.sha256(repr(contents).encode()).hexdigest()[:12]


def content_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def files_read_by(engine: Engine) -> Iterator[Path]:
    program, *arguments = engine.command
    beside = Path(shutil.which(program) or program).resolve().with_name(SETTINGS_FILE)
    names = [SETTINGS_FILE, str(beside)]
    # In `--config FILE` a flag comes before its value, and in `--option EvalFile=FILE` a name too.
    for before, argument in zip(["", *arguments], arguments, strict=False):
        option, _, value = argument.removeprefix("--option=").partition("=")
        names += [] if names_log(before) else [argument]
        names += [] if names_log(option) else [value]
    names += [value.strip('" ') for name, value in engine.options.items() if not names_log(name)]
    for path in filter(is_readable_file, map(Path, names)):
        yield path
        yield from filter(is_readable_file, named_in_settings(path))


def names_log(option: str) -> bool:
    """An engine writes its log, which therefore differs on every run."""
    return "log" in option.lower() and not is_readable_file(Path(option))


def is_readable_file(path: Path) -> bool:
    """Unlike `Path.is_file`, these take any text, such as an option that is too long for a name."""
    return os.path.isfile(path) and os.access(path, os.R_OK)  # noqa: PTH113


def named_in_settings(path: Path) -> Iterator[Path]:
    """Nothing for a file that is not TOML, which an engine takes no settings from."""
    with contextlib.suppress(tomllib.TOMLDecodeError, epd.EpdError):
        for section in tomllib.loads(epd.read_text(path)).values():
            values = section.values() if isinstance(section, dict) else []
            yield from (path.parent / value for value in values if isinstance(value, str))
