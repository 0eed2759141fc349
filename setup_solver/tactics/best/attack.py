"""The attacker's best setup against a known defense, on one target after another."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from setup_solver.game.setup import Position
from setup_solver.solver.clock import seconds_left
from setup_solver.tactics.best.assault import Assault
from setup_solver.tactics.best.legal import Counts, Side
from setup_solver.tactics.best.outcome import hundredths
from setup_solver.tactics.best.reply import Promise, Replies
from setup_solver.tactics.odds.battleground import ARMOR, Battleground
from setup_solver.tactics.threats import threat_to

# Of the ways that give a target its best odds, this many are kept open for the targets after it.
_MOST_WAYS = 4


class Progress(NamedTuple):
    """The highest odds so far, and odds that no setup betters."""

    odds: int
    bound: int


class AttackSearch:
    """`best` is at all times the best setup so far: by the first target's odds, then by the next one's."""

    def __init__(self, ground: Battleground, side: Side, usual: Counts, targets: Sequence[str]) -> None:
        """`usual` is an ordinary setup of every nation, and holds the defense."""
        self._replies, self._targets = Replies(ground, side, usual), targets
        self._promises: list[Promise] = []
        self.best, self.odds = usual, self._odds_of(usual)
        self.has_changed = False

    def _odds_of(self, setup: Counts) -> list[int]:
        situation = self._replies.situation(setup)
        return [hundredths(threat_to(situation, name)) for name in self._targets]

    def _offer(self, setup: Counts) -> None:
        if (odds := self._odds_of(setup)) > self.odds:
            self.best, self.odds, self.has_changed = setup, odds, True

    def ceiling(self, target: str) -> int:
        return max((way.ceiling for way in self._replies.ways(target)), default=0)

    def improving(self, target: str) -> Iterator[Progress]:
        """After each way of getting at the target. Targets that were searched before keep their odds."""
        ways, ties = self._replies.ways(target), list[Assault]()
        odds = 0 if self._promises else self.odds[self._targets.index(target)]
        later = self._targets[self._targets.index(target) + 1 :]
        wanted = _MOST_WAYS if any(map(self.ceiling, later)) else 1
        for place, way in enumerate(ways, 1):
            seconds_left()
            floor = max(odds - (len(ties) < wanted), 0)
            if reply := self._replies.by_way(way, floor, self._promises):
                odds, ties = reply.odds, [*(ties if reply.odds == odds else ()), way]
                self._offer(reply.setup)
            yield Progress(odds, max([odds, *(each.ceiling for each in ways[place : place + 1])]))
        if ties:
            self._promises.append(Promise(odds, ties))

    def close_up(self) -> None:
        """Move the units as near the fight as the odds allow."""
        setup = self._replies.closed_up(self._promises) if self.has_changed and self._promises else None
        if setup and (odds := self._odds_of(setup)) >= self.odds:
            self.best, self.odds = setup, odds

    def needed(self) -> Counts:
        """The counters of `best` without any one of which some target's odds would fall."""
        situation, needed = self._replies.situation(self.best), Counter[Position]()
        for threat in filter(None, (threat_to(situation, name) for name in self._targets)):
            units = [*threat.units, *(threat.breakthrough.units if threat.breakthrough else ())]
            engaged = Counter[Position]()
            for each in units:
                engaged[Position(each.nation, each.unit, each.place)] += each.counters
            needed |= engaged
        for position in sorted(needed, key=lambda each: each.unit.type == ARMOR):
            while needed[position] and self._reaches(needed - Counter([position])):
                needed[position] -= 1
        return +needed

    def _reaches(self, setup: Counts) -> bool:
        situation = self._replies.situation(setup)
        pairs = zip(self._targets, self.odds, strict=True)
        return all(not odds or hundredths(threat_to(situation, name)) >= odds for name, odds in pairs)
