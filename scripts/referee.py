"""One game between two UCI engines, judged by python-chess."""

import asyncio
import enum
import logging
import sys
import time
from dataclasses import dataclass, field, replace

import chess
import chess.engine

from tournament.adjudication import Adjudication, Thought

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


@dataclass(frozen=True)
class Control:
    """A clock in seconds, or a number of nodes for each move."""

    base: float = 0
    increment: float = 0
    margin: float = 0
    nodes: int | None = None
    # The base is given again after each run of this many moves.
    moves: int | None = None

    def __str__(self) -> str:
        """As PGN's TimeControl tag has it."""
        period = f"{self.moves}/" if self.moves else ""
        return "-" if self.nodes else f"{period}{self.base:g}+{self.increment:g}"


@dataclass
class Engine:
    command: list[str]
    options: dict[str, str] = field(default_factory=dict)
    name: str = ""
    # UCI has no other way to refuse an option than a remark, so a strict caller allows none.
    may_remark: bool = True
    # Odds: this engine's own limit, instead of the match's.
    control: Control | None = None
    remarks_shown: set[str] = field(default_factory=set, repr=False)


@dataclass
class Clock:
    control: Control
    left: float
    moves_made: int = 0

    @property
    def moves_to_go(self) -> int | None:
        period = self.control.moves
        return period - self.moves_made % period if period else None

    def press(self, seconds: float) -> None:
        left = self.left - seconds
        if not self.control.nodes and left < -self.control.margin:
            raise TimeoutError(f"{-left * 1000:.0f} ms over its time")
        new_period = self.control.base if self.moves_to_go == 1 else 0
        self.left = max(left, 0) + self.control.increment + new_period
        self.moves_made += 1


@dataclass
class Result:
    board: chess.Board
    winner: chess.Color | None
    reason: str
    fault: Fault | None = None
    is_adjudicated: bool = False
    # One for each move that an engine made.
    thoughts: list[Thought] = field(default_factory=list)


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


async def play(
    board: chess.Board,
    players: dict[chess.Color, Player],
    control: Control,
    adjudication: Adjudication | None = None,
) -> Result:
    controls = {side: player.engine.control or control for side, player in players.items()}
    clocks = {side: Clock(own, own.base) for side, own in controls.items()}
    side = board.turn
    thoughts: list[Thought] = []
    try:
        for side in chess.COLORS:
            await players[side].new_game()
        while not (result := by_the_rules(board) or by_scores(board, thoughts, adjudication)):
            side = board.turn
            thoughts.append(await make_move(board, players[side], clocks))
        return replace(result, thoughts=thoughts)
    except chess.engine.EngineTerminatedError as error:
        fault, reason = Fault.CRASH, str(error)
    except chess.engine.EngineError as error:
        fault, reason = Fault.ILLEGAL_MOVE, str(error)
    except TimeoutError as error:
        fault, reason = Fault.TIME_LOSS, str(error) or "no answer"
    await players[side].stop()
    reason = f"{players[side].engine.name}: {reason}"
    return Result(board, not side, reason, fault, thoughts=thoughts)


def by_scores(
    board: chess.Board, thoughts: list[Thought], adjudication: Adjudication | None
) -> Result | None:
    if adjudication and (winner := adjudication.winner(thoughts)) is not None:
        reason = f"{chess.COLOR_NAMES[not winner].title()} resigns"
        return Result(board, winner, reason, is_adjudicated=True)
    if adjudication and adjudication.is_drawn(thoughts, board.fullmove_number):
        return Result(board, None, "draw by adjudication", is_adjudicated=True)
    return None


def limit_for(side: chess.Color, clocks: dict[chess.Color, Clock]) -> chess.engine.Limit:
    own = clocks[side]
    if own.control.nodes:
        return chess.engine.Limit(nodes=own.control.nodes)
    # An opponent that counts nodes has no clock, and would seem about to lose on time.
    white, black = (own if clocks[each].control.nodes else clocks[each] for each in chess.COLORS)
    return chess.engine.Limit(
        white_clock=white.left,
        black_clock=black.left,
        white_inc=white.control.increment,
        black_inc=black.control.increment,
        remaining_moves=own.moves_to_go,
    )


async def make_move(
    board: chess.Board, player: Player, clocks: dict[chess.Color, Clock]
) -> Thought:
    clock, limit = clocks[board.turn], limit_for(board.turn, clocks)
    patience = clock.left + clock.control.margin + OVERDUE_SECONDS
    protocol = await player.start()
    started = time.monotonic()
    # Before Python 3.12, `wait_for` loses a Ctrl-C that comes together with the answer.
    async with asyncio.timeout(UNTIMED_MOVE_SECONDS if limit.nodes else patience):
        answer = await protocol.play(
            board, limit, info=chess.engine.INFO_BASIC | chess.engine.INFO_SCORE
        )
    seconds = time.monotonic() - started
    clock.press(seconds)
    if not answer.move:
        raise chess.engine.EngineError("no move, in a position that has some")
    board.push(answer.move)
    return Thought(answer.info.get("score"), answer.info.get("depth", 0), seconds)
