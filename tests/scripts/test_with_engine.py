import logging
import subprocess

import chess
import chess.engine
import chess.pgn

import check_mates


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
