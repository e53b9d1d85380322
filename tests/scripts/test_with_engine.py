import json
import logging
import subprocess
import time

import chess
import chess.engine
import chess.pgn

import check_mates


def test_generations_run_from_nothing_and_resume(script, rokade, tmp_path):
    def run(until):
        options = ["--engine", rokade, "--scale=0.02", "--match-games=2", "--until", until]
        subprocess.run(script("generations.py", tmp_path, *options), check=True, timeout=300)
        return json.loads((tmp_path / "results.json").read_text())

    first = run(1)
    games = (tmp_path / "g1.vf").read_bytes()
    assert run(2)[:1] == first
    assert (tmp_path / "g1.vf").read_bytes() == games
    assert (tmp_path / "n2.nnue").exists()


def test_generations_fail_when_the_engine_does(script, rokade, tmp_path):
    (tmp_path / "file").touch()
    command = script("generations.py", tmp_path / "file", "--engine", rokade)
    finished = subprocess.run(command, capture_output=True, text=True, check=False, timeout=60)
    assert (finished.returncode, "not a folder" in finished.stderr) == (1, True)


def test_killing_the_generations_frees_the_game_file(script, rokade, tmp_path):
    games = tmp_path / "g1.vf"
    with subprocess.Popen(script("generations.py", tmp_path, "--engine", rokade)) as process:
        while process.poll() is None and not (games.exists() and games.stat().st_size):
            time.sleep(0.01)
        process.terminate()
    assert process.returncode == 130
    subprocess.run([rokade, "selfplay", games, "--positions=1"], check=True)


def test_a_pondering_game_with_the_options_of_lichess_bot_gives_no_warning(rokade, caplog):
    options = {
        "Move Overhead": 100,
        "Threads": 4,
        "Hash": 512,
        "SyzygyPath": "./syzygy/",
        "UCI_ShowWDL": True,
    }
    board, limit = chess.Board(), chess.engine.Limit(white_clock=0.5, black_clock=0.5)
    popen = chess.engine.SimpleEngine.popen_uci
    with caplog.at_level(logging.WARNING), popen(rokade) as bot, popen(rokade) as opponent:
        bot.configure(options)
        while not board.is_game_over(claim_draw=True):
            engine = bot if board.turn else opponent
            result = engine.play(board, limit, ponder=engine is bot, info=chess.engine.INFO_ALL)
            assert ("wdl" in result.info) == (engine is bot)
            board.push(result.move)
    assert caplog.records == []


def test_python_chess_reads_the_pgn_of_a_terminal_game(rokade, tmp_path):
    fen, path = "r7/8/8/8/8/6k1/8/6K1 b - - 0 7", tmp_path / "game.pgn"
    subprocess.run([rokade, "play", "--fen", fen, "--pgn", path], input=b"ra1\n", check=True)
    with path.open() as file:
        game = chess.pgn.read_game(file)
    assert (game.errors, game.headers["Result"]) == ([], "0-1")
    assert game.end().board().is_checkmate()


def test_the_mate_check_notices_a_claim_that_is_too_fast(rokade):
    board = chess.Board("r5k1/5ppp/8/8/8/8/4RPPP/4R1K1 w - - 0 1")
    with chess.engine.SimpleEngine.popen_uci(rokade) as engine:
        assert check_mates.examine(engine, board, 2, 5000) == {"found", "found fastest"}
        assert "false claims" in check_mates.examine(engine, board, 3, 5000)


def test_the_wdl_fit_prints_its_three_lines(script, rokade, tmp_path):
    games = tmp_path / "games.vf"
    subprocess.run([rokade, "selfplay", games, "--positions=2000", "--nodes=20"], check=True)
    output = subprocess.check_output(script("fit_wdl.py", games, "--engine", rokade), text=True)
    count, even_chance, spread = output.splitlines()
    assert " positions, mean negative log-likelihood " in count
    assert even_chance.startswith("EVEN_CHANCE_SCORE = [")
    assert len(json.loads(spread.removeprefix("SPREAD = "))) == 2
