"""The four jobs against the peer, whose answers must agree with ours."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from benchmarks.cases import (
    CHECK,
    CHECK_AGAIN,
    CONFLICT,
    CONFLICT_NATION,
    FEWEST_MOVES,
    LARGE,
    ONE_SETUP,
    Case,
    Given,
    Job,
    case_of,
    is_legal,
)
from benchmarks.peer import TUNINGS, Capped, Peer
from benchmarks.tables import duration, table, times
from benchmarks.timing import best_of
from setup_solver import api
from setup_solver.game.setup import Setup

_OUR_RUNS, _PEER_RUNS = 5, 2
_CAP, _LARGE_CAP = 5, 60


def _peer(tuning: str, cap: float) -> Peer:
    return Peer(TUNINGS[tuning], time.perf_counter() + cap)


def _same_verdicts(case: Case, tuning: str, ours: bool, theirs: bool) -> None:
    assert ours and theirs, "a legal setup was not accepted"
    assert not is_legal(case.broken()), "we accepted a broken setup"
    assert not _peer(tuning, _LARGE_CAP).is_legal(case.broken()), "the peer accepted a broken setup"


def _both_legal(case: Case, tuning: str, ours: Setup, theirs: Setup | None) -> None:
    assert theirs, "the peer found no setup"
    assert set(ours.nations) == set(theirs.nations), "the setups are of different nations"
    assert all(is_legal(Given(case.load(), each)) for each in (ours, theirs)), "a setup fails our check"


def _same_cost(case: Case, tuning: str, ours: int | None, theirs: int | None) -> None:
    assert ours and ours == theirs, f"our repair costs {ours}, and the peer's {theirs}"


def _both_conflict(case: Case, tuning: str, ours: set[str], theirs: set[str]) -> None:
    """With no other rule in force, neither side may find a setup."""
    whole = case.conflicting().scenario
    for names in (ours, theirs):
        scenario = replace(whole, rules=tuple(rule for rule in whole.rules if rule.id in names))
        assert api.generate(scenario, nations=CONFLICT_NATION).conflict, f"we can meet {names}"
        alone = Given(scenario, Setup(headings=(CONFLICT_NATION,)))
        assert not _peer(tuning, _LARGE_CAP).has_setup_anywhere(alone), f"the peer can meet {names}"


class _Contest(NamedTuple):
    job: Job
    theirs: Callable[[Peer, Given], Any]
    assert_agreement: Callable[[Case, str, Any, Any], None]


_CONTESTS = (
    _Contest(CHECK, Peer.is_legal, _same_verdicts),
    _Contest(CHECK_AGAIN, Peer.is_legal, _same_verdicts),
    _Contest(ONE_SETUP, Peer.one_setup, _both_legal),
    _Contest(FEWEST_MOVES, Peer.fewest_moves, _same_cost),
    _Contest(CONFLICT, Peer.conflict, _both_conflict),
)


class _PeerRun(NamedTuple):
    seconds: float
    tuning: str
    answer: Any = None
    capped: bool = False


def _run_peer(contest: _Contest, case: Case, tuning: str, runs: int, cap: float) -> _PeerRun:
    try:
        given = partial(contest.job.given, case)
        seconds, answer = best_of(runs, given, lambda each: contest.theirs(_peer(tuning, cap), each))
    except Capped:
        return _PeerRun(cap, tuning, capped=True)
    return _PeerRun(seconds, tuning, answer)


def _row(contest: _Contest, case: Case, theirs: _PeerRun) -> list[str]:
    seconds, answer = best_of(_OUR_RUNS, partial(contest.job.given, case), contest.job.ours)
    ratio, floor = theirs.seconds / seconds, "at least " * theirs.capped
    if not theirs.capped:
        contest.assert_agreement(case, theirs.tuning, answer, theirs.answer)
    measured = duration(seconds), floor + duration(theirs.seconds), theirs.tuning, floor + times(ratio)
    return [contest.job.name, case.name, *measured]


def _rows() -> Iterator[list[str]]:
    small, large = case_of(), case_of(LARGE)
    for contest in _CONTESTS:
        tried = (_run_peer(contest, small, tuning, _PEER_RUNS, _CAP) for tuning in TUNINGS)
        fastest = min(tried, key=lambda run: run.seconds)
        yield _row(contest, small, fastest)
        yield _row(contest, large, _run_peer(contest, large, fastest.tuning, 1, _LARGE_CAP))


def report() -> str:
    method = (
        "The peer is CPMpy on CP-SAT, with a variable for each nation, unit and hex of its territory. "
        "It is given the usual force pools, while ours ranges over the player's choices, and its setup is "
        "merely random, while ours is planned for the war. "
        "Both sides start from a newly loaded scenario, compile the rules and build their models, "
        "but in the second kind of check ours has just judged another sheet, and only the peer starts anew. "
        f"Ours is the best of {_OUR_RUNS} runs. The peer's is the best of {_PEER_RUNS} under the fastest of "
        f"{len(TUNINGS)} tunings; the large scenario gets one run under that tuning, of at most "
        f"{_LARGE_CAP} s. Wherever the peer finished, its answer was checked against ours."
    )
    heads = ("job", "scenario", "ours", "peer", "peer's tuning", "faster by")
    return table("Against the peer", method, heads, _rows())
