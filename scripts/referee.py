"""One game between two UCI engines, judged by python-chess."""

import asyncio
import enum
import logging
import sys
import time
from dataclasses import dataclass, field

import chess
import chess.engine

START_SECONDS = 20.0
# An engine that is this far past its time, or silent for this long without a clock, has hung.
OVERDUE_SECONDS = 5.0
UNTIMED_MOVE_SECONDS = 300.0

# An `info string` is legal at any time, but python-chess warns of one outside a search.
logging.getLogger("chess.engine").addFilter(lambda record: "info string" not in record.getMessage())


class StartError(Exception):
    """An engine that cannot be started or set up."""


class Fault(enum.Enum):
    ILLEGAL_MOVE = "illegal moves"
    CRASH = "crashes"
    TIME_LOSS = "time losses"


@dataclass
class Engine:
    command: list[str]
    options: dict[str, str] = field(default_factory=dict)
    name: str = ""
    # UCI has no other way to refuse an option than a remark, so a strict caller allows none.
    may_remark: bool = True
    remarks_shown: set[str] = field(default_factory=set)


@dataclass(frozen=True)
class Control:
    """A clock in seconds, or a number of nodes for each move."""

    base: float = 0
    increment: float = 0
    margin: float = 0
    nodes: int | None = None


@dataclass
class Result:
    board: chess.Board
    winner: chess.Color | None
    reason: str
    fault: Fault | None = None


def checked(options: dict[str, str], protocol: chess.engine.UciProtocol) -> dict[str, str]:
    """python-chess would take every spelling of a switch but "false" for true."""
    spelled = dict(options)
    for name, value in options.items():
        if name in protocol.options and protocol.options[name].type == "check":
            spelled[name] = value.lower()
            if spelled[name] not in ("true", "false"):
                raise chess.engine.EngineError(f"{name} must be true or false, not {value!r}")
    return spelled


class RemarkingProtocol(chess.engine.UciProtocol):
    """Keeps the `info string` lines that come before the first `readyok`."""

    def __init__(self) -> None:
        super().__init__()
        self.remarks: list[str] = []
        self.is_ready = False

    def pipe_data_received(self, fd: int, data: bytes | str) -> None:
        # After a timeout or Ctrl-C the engine is stopped. python-chess raises on its late answer.
        if not (self.command and self.command.result.cancelled()):
            super().pipe_data_received(fd, data)

    def line_received(self, line: str) -> None:
        self.is_ready |= line.strip() == "readyok"
        if line.startswith("info string ") and not self.is_ready:
            self.remarks.append(line.removeprefix("info string "))


class Player:
    """An engine's process, which is started again after a fault."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.running: tuple[asyncio.SubprocessTransport, chess.engine.UciProtocol] | None = None

    async def start(self) -> chess.engine.UciProtocol:
        if self.running:
            return self.running[1]
        try:
            async with asyncio.timeout(START_SECONDS):
                # In a group of its own, the engine does not die of the user's Ctrl-C.
                transport, protocol = await RemarkingProtocol.popen(
                    self.engine.command, setpgrp=True
                )
                self.running = transport, protocol
                await protocol.initialize()
                await protocol.configure(checked(self.engine.options, protocol))
                await protocol.ping()
                self.pass_on(protocol.remarks)
        except (OSError, chess.engine.EngineError) as error:
            cause = str(error) or "it does not answer"
            raise StartError(f"cannot start {self.engine.command[0]}: {cause}") from error
        return protocol

    def pass_on(self, remarks: list[str]) -> None:
        for remark in remarks:
            if not self.engine.may_remark:
                raise chess.engine.EngineError(remark)
            if remark not in self.engine.remarks_shown:
                self.engine.remarks_shown.add(remark)
                print(f"{self.engine.command[0]}: {remark}", file=sys.stderr)

    async def new_game(self) -> None:
        """Lets the engine clear its tables before its clock runs."""
        protocol = await self.start()
        protocol.send_line("ucinewgame")
        async with asyncio.timeout(START_SECONDS):
            await protocol.ping()

    async def stop(self) -> None:
        if self.running:
            transport, protocol = self.running
            transport.close()
            await asyncio.wait([protocol.returncode], timeout=OVERDUE_SECONDS)
            self.running = None


def by_the_rules(board: chess.Board) -> Result | None:
    if outcome := board.outcome():
        return Result(board, outcome.winner, outcome.termination.name.lower().replace("_", " "))
    if board.halfmove_clock >= 100:
        return Result(board, None, "fifty moves")
    return Result(board, None, "threefold repetition") if board.is_repetition(3) else None


async def play(board: chess.Board, players: dict[chess.Color, Player], control: Control) -> Result:
    clocks = dict.fromkeys(chess.COLORS, control.base)
    side = board.turn
    try:
        for side in chess.COLORS:
            await players[side].new_game()
        while not (result := by_the_rules(board)):
            side = board.turn
            await make_move(board, players[side], control, clocks)
        return result
    except chess.engine.EngineTerminatedError as error:
        fault, reason = Fault.CRASH, str(error)
    except chess.engine.EngineError as error:
        fault, reason = Fault.ILLEGAL_MOVE, str(error)
    except TimeoutError as error:
        fault, reason = Fault.TIME_LOSS, str(error) or "no answer"
    await players[side].stop()
    return Result(board, not side, f"{players[side].engine.name}: {reason}", fault)


async def make_move(
    board: chess.Board, player: Player, control: Control, clocks: dict[chess.Color, float]
) -> None:
    if control.nodes:
        limit, patience = chess.engine.Limit(nodes=control.nodes), UNTIMED_MOVE_SECONDS
    else:
        limit = chess.engine.Limit(
            white_clock=clocks[chess.WHITE],
            black_clock=clocks[chess.BLACK],
            white_inc=control.increment,
            black_inc=control.increment,
        )
        patience = clocks[board.turn] + control.margin + OVERDUE_SECONDS
    protocol = await player.start()
    started = time.monotonic()
    # Before Python 3.12, `wait_for` loses a Ctrl-C that comes together with the answer.
    async with asyncio.timeout(patience):
        move = (await protocol.play(board, limit)).move
    left = clocks[board.turn] - (time.monotonic() - started)
    if not control.nodes and left < -control.margin:
        raise TimeoutError(f"{-left * 1000:.0f} ms over its time")
    if not move:
        raise chess.engine.EngineError("no move, in a position that has some")
    clocks[board.turn] = max(left, 0) + control.increment
    board.push(move)
