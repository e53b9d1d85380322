"""Tournaments, controls, openings, adjudication and resuming."""

import itertools
import random
import re
import shlex
import shutil
import struct
import subprocess
from collections import Counter
from pathlib import Path

import chess
import chess.engine
import chess.pgn
import chess.polyglot
import pytest
from test_match import games, run, wait_for_a_game

import epd
from referee import Clock, Control, limit_for
from scoring import Score
from tournament import openings
from tournament.adjudication import Adjudication, Thought
from tournament.journal import Journal

QUICK = ["--nodes=30", "--option=Hash=1", "--resign=300", "--draw=50", "--draw-after=20"]
NAMES = ["--name-for", 1, "A", "--name-for", 2, "B", "--name-for", 3, "C"]


def starts(source, count):
    return list(itertools.islice(source.starts(random.Random(1)), count))


def table_of(output):
    rows = re.findall(r"^([ABC]) +(\d+) +\+(\d+) =(\d+) -(\d+)", output, re.MULTILINE)
    return {name: tuple(map(int, counts)) for name, *counts in rows}


def table_from(played):
    counts = Counter()
    for tags in (game.headers for game in played):
        index = ["1-0", "1/2-1/2", "0-1"].index(tags["Result"])
        counts.update([(tags["White"], index), (tags["Black"], 2 - index)])
    results = {name: [counts[name, index] for index in range(3)] for name in "ABC"}
    return {name: (sum(each), *each) for name, each in results.items()}


def test_an_interrupted_gauntlet_is_resumed_and_holds_each_game_once(script, rokade, tmp_path):
    pgn = tmp_path / "games.pgn"
    flags = [*QUICK, *NAMES, "--gauntlet", "--games=12", "--concurrency=2", "--pgn", pgn]
    command = script("match.py", rokade, rokade, rokade, *flags)
    run([*command, "--games=4"])
    before = pgn.read_bytes()
    assert len(games(pgn)) == 8
    # As if the power had failed in the middle of writing a game.
    last = before.rindex(b"[Event")
    pgn.write_bytes(before[: last + (len(before) - last) * 3 // 4])

    finished = run(command)
    played = games(pgn)
    assert finished.returncode == 0
    assert pgn.read_bytes().startswith(before[:last])
    assert sorted(int(game.headers["Round"]) for game in played) == list(range(1, 25))
    meetings = Counter(game.headers["White"] + game.headers["Black"] for game in played)
    assert meetings == dict.fromkeys(["AB", "BA", "AC", "CA"], 6)
    assert table_of(finished.stdout) == table_from(played)
    assert not any(game.errors for game in played)

    assert run([*command, "--resume"]).stdout == finished.stdout
    changed = run([*command, "--resume", "--seed=5"])
    assert (changed.returncode, "holds no game of this match" in changed.stderr) == (2, True)
    assert len(games(pgn)) == 24


def test_a_game_that_is_cut_at_any_byte_is_taken_away_or_kept_whole(script, rokade, tmp_path):
    pgn = tmp_path / "games.pgn"
    run(script("match.py", rokade, rokade, *QUICK, "--games=2", "--pgn", pgn))
    whole = pgn.read_bytes()
    last = whole.rindex(b"[Event")
    for length in range(last, len(whole) + 1):
        pgn.write_bytes(whole[:length])
        Journal(pgn, "another match", "").file.close()
        expected = whole if length >= len(whole.rstrip()) else whole[:last]
        assert pgn.read_bytes().rstrip() == expected.rstrip(), length
        assert pgn.read_bytes().endswith(b"\n\n")


def test_a_second_match_on_one_file_is_refused_until_the_first_is_killed(script, rokade, tmp_path):
    pgn = tmp_path / "games.pgn"
    command = script("match.py", rokade, rokade, *QUICK, "--pgn", pgn)
    with subprocess.Popen([*command, "--games=100000"]) as first:
        try:
            wait_for_a_game(pgn)
            second = run([*command, "--games=1"])
        finally:
            first.kill()
    assert (second.returncode, "in use by another match" in second.stderr) == (2, True)
    assert run([*command, "--games=1", "--resume"]).returncode == 0


@pytest.mark.parametrize(
    ("arguments", "option", "changed"),
    [
        ([], "EvalFile=my.nnue", "my.nnue"),
        (["--option", "EvalFile=my.nnue"], "Hash=1", "my.nnue"),
        (["--config=my.toml"], "Hash=1", "my.toml"),
        (["--config", "my.toml"], "Hash=1", "my.nnue"),
        (["--log-file", "my.log"], "Hash=1", "engine.toml"),
    ],
)
def test_a_changed_network_or_settings_file_makes_another_match(
    script, rokade, tmp_path, monkeypatch, arguments, option, changed
):
    monkeypatch.chdir(tmp_path)
    networks = Path(__file__).parents[1] / "fixtures/0.1.0/generations"
    shutil.copy(networks / "n1.nnue", "my.nnue")
    Path("my.toml").write_text("evaluation.file = 'my.nnue'")
    engine = shlex.join([rokade, *arguments])
    command = script("match.py", engine, rokade, *QUICK, "--first-option", option, "--pgn=m.pgn")
    run([*command, "--games=1"])
    assert "in 2 games" in run([*command, "--games=2", "--resume"]).stdout

    if changed == "my.nnue":
        shutil.copy(networks / "n2.nnue", changed)
    else:
        Path(changed).write_text("piece_values.queen = 10")
    assert "holds no game of this match" in run([*command, "--games=3", "--resume"]).stderr
    assert "in 3 games" in run([*command, "--games=3"]).stdout
    assert len(games(Path("m.pgn"))) == 5


def test_a_finished_match_is_played_anew_or_made_longer(script, rokade, tmp_path):
    pgn = tmp_path / "games.pgn"
    pgn.write_text('[Event "Mine"]\n\n1. e4 *')
    for count, total in [(1, 2), (1, 3), (3, 5)]:
        finished = run(script("match.py", rokade, rokade, *QUICK, "--games", count, "--pgn", pgn))
        assert (f"in {count} games" in finished.stdout, len(games(pgn))) == (True, total)


def test_a_round_robin_with_odds_records_every_move(script, rokade, tmp_path):
    pgn = tmp_path / "games.pgn"
    odds = ["--nodes-for", 2, 3000, "--clock-for", 3, "5/0.05", "--margin=60000"]
    flags = [*QUICK, *NAMES, *odds, "--games=2", "--pgn", pgn]
    finished = run(script("match.py", rokade, rokade, rokade, *flags))
    played = games(pgn)
    assert table_of(finished.stdout) == table_from(played)
    assert len({(game.headers["White"], game.headers["Black"]) for game in played}) == 6
    depths = {name: [] for name in "ABC"}
    for game, move in ((each, move) for each in played for move in each.mainline()):
        side = "Black" if move.turn() == chess.WHITE else "White"
        if move.comments[0] != "book":
            thought = re.fullmatch(r"[+-](?:\d+\.\d\d|M\d+)/(\d+) \d+\.\d{3}s", move.comments[0])
            # Only the games without a clock are the same on every run.
            if "C" not in (game.headers["White"], game.headers["Black"]):
                depths[game.headers[side]].append(int(thought[1]))
        if game.headers[side] == "C":
            assert game.headers[f"{side}TimeControl"] == "5/0.05+0"
    assert sum(depths["B"]) / len(depths["B"]) > sum(depths["A"]) / len(depths["A"]) + 2
    untimed = (game.headers for game in played if game.headers.get("TimeControl") == "-")
    assert "adjudication" in {tags["Termination"] for tags in untimed}


def test_a_repeating_clock_is_filled_again():
    clocks = {side: Clock(Control(60, 1, moves=2), 60) for side in chess.COLORS}
    seen = []
    for _ in range(3):
        limit = limit_for(chess.WHITE, clocks)
        seen.append((limit.white_clock, limit.black_clock, limit.remaining_moves))
        clocks[chess.WHITE].press(10)
    assert seen == [(60, 60, 2), (51, 60, 1), (102, 60, 2)]
    with pytest.raises(TimeoutError):
        clocks[chess.BLACK].press(60.5)


def thoughts(*scores):
    """Scores for White, as the engines give them in turn."""
    own = (
        None if score is None else chess.engine.PovScore(chess.engine.Cp(score * sign), sign > 0)
        for score, sign in zip(scores, itertools.cycle([1, -1]))
    )
    return [Thought(score, 1, 0) for score in own]


def test_adjudication_needs_both_engines_to_agree_for_long_enough():
    rules = Adjudication(500, 2, 10, 1, 40)
    assert rules.winner(thoughts(0, 500, 600, 700, 800)) is chess.WHITE
    assert rules.winner(thoughts(-500, -500, -500, -500)) is chess.BLACK
    for scores in [(600, 600, 600), (600, 499, 600, 600), (600, -600) * 2, (600, None, 600, 600)]:
        assert rules.winner(thoughts(*scores)) is None
    assert rules.is_drawn(thoughts(90, 10, -10), 41)
    assert not rules.is_drawn(thoughts(0, 0), 40)
    assert not rules.is_drawn(thoughts(0, 11), 41)
    assert not Adjudication().is_drawn(thoughts(*[0] * 200), 101)


@pytest.mark.parametrize(
    ("pairs", "rating"),
    [
        # 0.861 ** 20 is 5%.
        ([(1, 1)] * 20, "at least +317 (95%)"),
        ([(0, 0)] * 20, "at most -317 (95%)"),
        ([(1, 1)] * 19 + [(1, 0)], "+568, at least +386 (95%)"),
        ([(0.5, 0.5)] * 20, "+0 +/- 17 (95%)"),
        ([(1, 1), (0, 0)], "+0, too few games for a bound"),
    ],
)
def test_a_lopsided_or_uniform_score_gets_a_finite_bound(pairs, rating):
    assert Score(dict(enumerate(map(list, pairs)))).rating() == rating


@pytest.mark.parametrize("chess960", [False, True])
def test_default_openings_differ_and_outlast_the_list(chess960):
    boards = starts(openings.choose(chess960=chess960), 150)
    assert len({board.epd() for board in boards}) == 150
    assert all(board.is_valid() and not board.is_game_over() for board in boards)


def test_a_move_that_varies_an_opening_gives_nothing_away():
    board = chess.Board()
    board.push_san("e4"), board.push_san("d5")
    harmless = {board.san(move) for move in board.legal_moves if openings.is_harmless(board, move)}
    assert {"Nc3", "e5", "d3"} <= harmless
    assert not harmless & {"a3", "Qg4", "Ba6", "Ke2", "exd5"}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_pgn_openings_are_the_first_moves_of_each_main_line(tmp_path, encoding):
    path = tmp_path / "Openings.PGN"
    text = '[White "Réti"]\r\n\r\n1. Nf3 {ja} (1. e4 e5) d5 2. c4 e6 3. g3 *\r\n\r\n'
    path.write_bytes((text + "1. f3 e5 2. g4 Qh4# 0-1").encode(encoding))
    lines = {
        " ".join(map(str, each.move_stack)) for each in starts(openings.choose(path, plies=4), 2)
    }
    assert lines == {"g1f3 d7d5 c2c4 e7e6", "f2f3 e7e5 g2g4"}


def test_book_openings_follow_the_book(tmp_path):
    path, after_e4 = tmp_path / "book.bin", chess.Board()
    after_e4.push_san("e4")
    moves = [(chess.Board(), 0o1434, 1), (chess.Board(), 0o1020, 0)]
    moves += [(after_e4, 0o6444, 1), (after_e4, 0o6242, 1)]
    entries = sorted((chess.polyglot.zobrist_hash(board), *rest, 0) for board, *rest in moves)
    path.write_bytes(b"".join(struct.pack(">QHHI", *entry) for entry in entries))
    lines = {" ".join(map(str, each.move_stack)) for each in starts(openings.choose(path), 2)}
    assert lines == {"e2e4 e7e5", "e2e4 c7c5"}


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.pgn", "1. e4 *\n\n1. e4 e4 *", "game 2: illegal san"),
        ("a.pgn", '[Variant "Antichess"]\n\n1. e3 *', "neither standard chess nor Chess960"),
        ("a.pgn", "some notes", "holds no game"),
        ("a.bin", "short", "cut off or no Polyglot book"),
        ("a.bin", "sixteen bytes...", "no move for the starting position"),
    ],
)
def test_a_bad_file_of_openings_is_named(tmp_path, name, content, cause):
    (tmp_path / name).write_text(content)
    with pytest.raises(epd.EpdError, match=cause):
        openings.choose(tmp_path / name)


def test_hmvc_and_fmvn_set_the_counters():
    board = epd.position('6k1/8/8/8/8/8/8/R3K3 w - - bm Ra8#; hmvc 97; fmvn 60; c0 "hmvc 1";')
    assert (board.halfmove_clock, board.fullmove_number) == (97, 60)
