"""What `rokade play` does only when a person is at a terminal."""

import chess.pgn
import pexpect
import pytest

QUESTION = "name a new file. Or press Enter: "


@pytest.fixture
def finished_game(rokade, tmp_path):
    with pexpect.spawn(rokade, ["play"], cwd=tmp_path, encoding="utf-8") as terminal:
        answer(terminal, "Your move: ", "e4")
        terminal.expect_exact("Rokade plays")
        answer(terminal, "Your move: ", "resign")
        yield terminal


def answer(terminal, question, line):
    terminal.expect_exact(question)
    terminal.sendline(line)


@pytest.mark.parametrize("typed", ["my game.pgn", "save 'my game.pgn'"])
def test_a_finished_game_is_saved_but_never_over_a_file(finished_game, tmp_path, typed):
    (tmp_path / "old.pgn").write_text("kept")
    for line, reply in [("yes", "Name a new file"), ("old.pgn", "exists"), (typed, "is saved")]:
        answer(finished_game, QUESTION, line)
        finished_game.expect_exact(reply)
    assert "rokade review 'my game.pgn'" in finished_game.read()
    with (tmp_path / "my game.pgn").open() as file:
        game = chess.pgn.read_game(file)
    assert (game.next().san(), game.headers["Result"]) == ("e4", "0-1")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["my game.pgn", "old.pgn"]
    assert (tmp_path / "old.pgn").read_text() == "kept"


@pytest.mark.parametrize("typed", ["", "no thanks", "quit"])
def test_a_finished_game_that_is_not_saved_is_printed(finished_game, tmp_path, typed):
    answer(finished_game, QUESTION, typed)
    assert "1. e4" in finished_game.read().partition("The game is not saved.")[2]
    assert not list(tmp_path.iterdir())
