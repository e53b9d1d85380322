import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import chess
import chess.pgn
import pytest

import epd
from scoring import Score


def run(command):
    return subprocess.run(command, capture_output=True, text=True, timeout=120)


def games(path):
    with path.open() as file:
        return list(iter(lambda: chess.pgn.read_game(file), None))


def wait_for_a_game(pgn):
    deadline = time.monotonic() + 120
    while not (pgn.exists() and pgn.stat().st_size):
        assert time.monotonic() < deadline, "no game is written"
        time.sleep(0.05)


def test_each_opening_is_played_with_both_colours_and_options_reach_their_engine(
    script, rokade, tmp_path
):
    openings, pgn = tmp_path / "openings.epd", tmp_path / "games.pgn"
    openings.write_text(chess.STARTING_FEN.replace("RNB", "R1B", 1))
    options = ["--nodes=2000", "--games=2", "--concurrency=2", "--second-option=Positional=False"]
    finished = run(
        script("match.py", rokade, rokade, *options, "--openings", openings, "--pgn", pgn)
    )
    assert finished.returncode == 0
    assert "+2 =0 -0" in finished.stdout
    assert "0 illegal moves, 0 crashes, 0 time losses" in finished.stdout
    first, second = (game.headers for game in games(pgn))
    assert (first["White"], first["FEN"]) == (second["Black"], openings.read_text())


@pytest.mark.parametrize(
    ("fault", "count"),
    [("crash", "2 crashes"), ("illegal", "2 illegal"), ("slow", "2 time losses")],
)
def test_a_fault_is_counted_and_fails_the_match(script, rokade, tmp_path, fault, count):
    faulty = shlex.join([sys.executable, str(Path(__file__).with_name("faulty_engine.py")), fault])
    pgn = tmp_path / "games.pgn"
    # Only the engine that is meant to lose on time has a clock, which it cannot help overrunning.
    limits = ["--nodes=100", *(["--clock-for", 1, "0.001"] if fault == "slow" else [])]
    finished = run(script("match.py", faulty, rokade, *limits, "--games=2", "--pgn", pgn))
    assert finished.returncode == 1
    assert count in finished.stdout
    assert 'Bad"] [Result "1-0\\' in games(pgn)[0].headers.values()


def test_finished_games_survive_ctrl_c(script, rokade, tmp_path):
    pgn = tmp_path / "games.pgn"
    command = script("match.py", rokade, rokade, "--nodes=100", "--games=100000", "--pgn", pgn)
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        # A shell starts background jobs with Ctrl-C ignored, and their children inherit that.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as match:
        try:
            wait_for_a_game(pgn)
            match.send_signal(signal.SIGINT)
            output, errors = match.communicate(timeout=60)
        finally:
            match.kill()
    assert (match.returncode, errors) == (130, "")
    assert f"in {len(games(pgn))} games" in output


def test_a_match_that_cannot_start_says_why(script, rokade):
    for arguments, cause in [
        (["nowhere"], "cannot start nowhere"),
        ([rokade, "--option=Hush=1"], "Hush"),
        ([rokade, "--option=Positional=off"], "must be true or false"),
        ([rokade, "--clock=4,5"], "as in 4+0.04"),
        ([rokade, "--openings=nowhere.epd"], "cannot read nowhere.epd"),
    ]:
        finished = run(script("match.py", rokade, *arguments))
        assert finished.returncode == 2
        assert cause in finished.stderr
        assert "Traceback" not in finished.stderr


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_openings_read_the_same_however_they_were_saved(tmp_path, encoding):
    path = tmp_path / "openings.epd"
    text = f'# Eröffnung\r\n\r\n{chess.STARTING_FEN}\r\n{chess.Board().epd()} id "schön";'
    path.write_bytes(text.encode(encoding))
    assert epd.read(path) == [chess.STARTING_FEN] * 2


def test_joined_opening_files_may_have_marks_and_comments(tmp_path):
    path = tmp_path / "openings.epd"
    path.write_bytes(f"{chess.Board().epd()} # the start\n".encode("utf-8-sig") * 2)
    assert epd.read(path) == [chess.STARTING_FEN] * 2


def test_a_refused_option_is_shown_once(script, rokade):
    options = ["--nodes=20", "--games=2", "--concurrency=2", "--first-option=EvalFile=nowhere"]
    finished = run(script("match.py", rokade, rokade, *options))
    assert finished.stderr.count("cannot use the network nowhere") == 1


def test_a_bad_opening_is_named_by_its_line(tmp_path):
    path = tmp_path / "openings.epd"
    path.write_text("\n8/8/8/8/8/8/8/K7 w - -")
    with pytest.raises(epd.EpdError, match=r"line 2: .*MISSING_KING"):
        epd.read(path)


def test_elo_and_its_error_come_from_pairs():
    score = Score()
    for pair in range(100):
        score.add(pair, 1)
        score.add(pair, pair % 2)
    assert str(score) == "+150 =0 -50 in 200 games, 75.0%, Elo +190 +/- 45 (95%)"


def test_the_error_bar_is_that_of_the_arena():
    """The same counts and figures stand in `src/arena/tests.rs`."""
    shares = [half / 4 for half, count in enumerate([50, 200, 300, 300, 150]) for _ in range(count)]
    score = Score({pair: [share] * 2 for pair, share in enumerate(shares)})
    assert score.rating() == "+52 +/- 12 (95%)"
