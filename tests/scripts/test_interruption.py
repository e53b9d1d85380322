"""Ctrl-C cancels a match at any moment. The hard ones are those when an answer arrives too."""

import asyncio
import itertools

import psutil
import pytest

from match import Match
from referee import Control, Engine, RemarkingProtocol

PATIENCE_SECONDS = 20


def after_turns(turns, action, *arguments):
    if turns > 0:
        asyncio.get_running_loop().call_soon(after_turns, turns - 1, action, *arguments)
    else:
        action(*arguments)


@pytest.mark.parametrize("tables", [1, 3])
@pytest.mark.parametrize("lead", [-2, -1, 0, 3], ids="cancelled {} turns ahead".format)
@pytest.mark.parametrize("answer", [(b"uciok", 1), (b"readyok", 1), (b"bestmove", 3)], ids=str)
def test_a_cancelled_match_ends_quietly_and_leaves_no_engine(
    rokade, monkeypatch, tables, lead, answer
):
    word, occurrence = answer
    match = Match((Engine([rokade]), Engine([rokade])), Control(nodes=100), games=100_000)
    receive, occurrences = RemarkingProtocol.pipe_data_received, itertools.count(1)

    async def run():
        complaints = []
        asyncio.get_running_loop().set_exception_handler(lambda _, why: complaints.append(why))
        running = asyncio.create_task(match.run(tables))

        def cross(protocol, pipe, data):
            if word in data and next(occurrences) == occurrence:
                after_turns(-lead, running.cancel)
                after_turns(lead, receive, protocol, pipe, data)
            else:
                receive(protocol, pipe, data)

        monkeypatch.setattr(RemarkingProtocol, "pipe_data_received", cross)
        await asyncio.wait([running], timeout=PATIENCE_SECONDS)
        assert running.cancelled()
        assert complaints == []
        assert psutil.Process().children() == []

    asyncio.run(run())
