"""Who plays whom in which game, and what has come of it."""

import asyncio
import hashlib
import itertools
import random
import shutil
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, NoReturn

import chess
from tqdm import tqdm

from referee import Control, Engine, Fault, Player, play
from scoring import Score, table
from tournament.adjudication import Adjudication
from tournament.journal import Journal, JournalError, Outcome
from tournament.openings import Openings, choose


class Game(NamedTuple):
    """An even number and the next are a pair. More games leave the numbers as they are."""

    number: int
    # Places in the list of engines.
    white: int
    black: int
    start: chess.Board


@dataclass
class Match:
    engines: Sequence[Engine]
    control: Control
    # For each two engines that meet.
    games: int
    openings: Openings = field(default_factory=choose)
    seed: int = 0
    is_gauntlet: bool = False
    adjudication: Adjudication = field(default_factory=Adjudication)
    journal: Journal | None = None
    played: list[tuple[Game, Outcome]] = field(default_factory=list)

    def pairings(self) -> list[tuple[int, int]]:
        everyone = itertools.combinations(range(len(self.engines)), 2)
        return [(first, second) for first, second in everyone if first == 0 or not self.is_gauntlet]

    def numbers(self) -> Iterator[int]:
        meetings = len(self.pairings())
        all_pairs = range((self.games + 1) // 2 * 2 * meetings)
        return (each for each in all_pairs if each // (2 * meetings) * 2 + each % 2 < self.games)

    def schedule(self) -> Iterator[Game]:
        """All pairings play an opening before any plays the next."""
        pairings, starts = self.pairings(), self.openings.starts(random.Random(self.seed))
        for number in self.numbers():
            if number % (2 * len(pairings)) == 0:
                start = next(starts)
            first, second = pairings[number // 2 % len(pairings)]
            first_is_white = (start.turn == chess.WHITE) == (number % 2 == 0)
            white, black = (first, second) if first_is_white else (second, first)
            yield Game(number, white, black, start)

    def fingerprint(self) -> str:
        """Covers the terms of the match, and the bytes of the engines' programs."""
        terms = [
            self.control,
            self.openings.identity,
            self.seed,
            self.pairings(),
            self.adjudication,
        ]
        for engine in self.engines:
            program, *arguments = engine.command
            found = shutil.which(program)
            content = hashlib.sha256(Path(found).read_bytes()).hexdigest() if found else program
            terms += [content, arguments, sorted(engine.options.items()), engine.control]
        return hashlib.sha256(repr(terms).encode()).hexdigest()[:12]

    def keep(self, journal: Journal, must_resume: bool) -> None:
        """Writes games to the journal from now on, and counts those that it holds of this match."""
        self.journal = journal
        if must_resume and journal.has_games and not journal.outcomes:
            raise JournalError(
                f"{journal.path} holds no game of this match: "
                "the engines, their files and options, the limits, openings and seed "
                "must be as they were"
            )
        if not must_resume and all(number in journal.outcomes for number in self.numbers()):
            journal.start_anew()
        last = max(journal.outcomes, default=-1)
        for game in itertools.takewhile(lambda game: game.number <= last, self.schedule()):
            if game.number in journal.outcomes:
                self.played.append((game, journal.outcomes[game.number]))

    async def run(self, concurrency: int) -> None:
        done = {game.number for game, _ in self.played}
        schedule = (game for game in self.schedule() if game.number not in done)
        total = self.games * len(self.pairings())
        count = max(1, min(concurrency, total - len(done)))
        teams = [[Player(engine) for engine in self.engines] for _ in range(count)]
        with tqdm(total=total, initial=len(done), unit="game", disable=None, leave=False) as bar:
            tables = [asyncio.create_task(self.run_table(team, schedule, bar)) for team in teams]
            try:
                # `wait` leaves the tables alone on Ctrl-C, so that each is cancelled just once.
                ended, _ = await asyncio.wait(tables, return_when=asyncio.FIRST_EXCEPTION)
                for task in ended:
                    task.result()
            finally:
                for task in tables:
                    task.cancel()
                await asyncio.gather(*tables, return_exceptions=True)
                await asyncio.gather(*(player.stop() for team in teams for player in team))

    async def run_table(
        self, team: list[Player], schedule: Iterator[Game], bar: "tqdm[NoReturn]"
    ) -> None:
        await name_engines(team)
        for game in schedule:
            players = {chess.WHITE: team[game.white], chess.BLACK: team[game.black]}
            result = await play(game.start.copy(), players, self.control, self.adjudication)
            if self.journal:
                engines = {side: player.engine for side, player in players.items()}
                self.journal.append(game.number, engines, self.control, result)
            self.played.append((game, Outcome(result.winner, result.fault)))
            if result.fault:
                bar.write(f"game {game.number + 1}: {result.reason}", file=sys.stderr)
            if not bar.disable:
                bar.set_postfix_str(self.score.tally(), refresh=False)
            bar.update()

    def score_of(self, engine: int, opponent: int | None = None) -> Score:
        score = Score()
        for game, outcome in self.played:
            sides = {game.white: chess.WHITE, game.black: chess.BLACK}
            if engine in sides and opponent in (None, *sides):
                points = 0.5 if outcome.winner is None else outcome.winner == sides[engine]
                score.add(game.number // 2, points)
        return score

    @property
    def score(self) -> Score:
        """The first engine's."""
        return self.score_of(0)

    @property
    def faults(self) -> Counter[Fault]:
        return Counter(outcome.fault for _, outcome in self.played if outcome.fault)

    def summary(self) -> str:
        # An engine has no name yet if a resumed match ends before it has started.
        names = [each.name or f"engine {place}" for place, each in enumerate(self.engines, 1)]
        lines = [
            f"{names[first]} vs {names[second]}: {self.score_of(first, second)}"
            for first, second in self.pairings()
        ]
        if len(names) > 2:
            scores = {name: self.score_of(place) for place, name in enumerate(names)}
            lines += ["", table(scores), ""]
        faults = self.faults
        return "\n".join([*lines, ", ".join(f"{faults[fault]} {fault.value}" for fault in Fault)])


async def name_engines(team: list[Player]) -> None:
    own_names = [(await player.start()).id.get("name", "engine") for player in team]
    names = [player.engine.name or name for player, name in zip(team, own_names, strict=True)]
    places = ["first", "second"] if len(team) == 2 else range(1, len(team) + 1)
    for player, name, place in zip(team, names, places, strict=True):
        player.engine.name = f"{name} ({place})" if names.count(name) > 1 else name
