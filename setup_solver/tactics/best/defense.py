"""The defense that does best against the attacker's best reply.

The solver proposes the defense that does best against the attacks met so far. The attacker's replies to it
join those attacks, until no defense that is left can better the best one found.
"""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, reduce
from itertools import count
from operator import or_
from typing import NamedTuple

from setup_solver.game.setup import Position
from setup_solver.solver.clock import seconds_left
from setup_solver.solver.model.engine import Search
from setup_solver.solver.model.objectives import Objective, Result, Status, optimize
from setup_solver.tactics.best.cuts import Cuts
from setup_solver.tactics.best.legal import Counts, LegalSetups, Side
from setup_solver.tactics.best.logic import negated, total
from setup_solver.tactics.best.reply import Promise, Replies, Reply
from setup_solver.tactics.odds.battleground import Battleground
from setup_solver.tactics.odds.direct import direct_attack, walk_in
from setup_solver.tactics.odds.exploitation import Breakthrough, Exploitation
from setup_solver.tactics.odds.situation import Situation

# The first effort at a proposal.
_EFFORT = 0.4
# A defense that is clearly no better is left after this many replies.
_REPLIES = 4


class Standing(NamedTuple):
    """The best defense so far, the odds of the best reply to it, and odds that no defense gets below."""

    setup: Counts
    odds: int
    bound: int = 0


class DefenseSearch:
    """Its setups hold only the counters of `defenders`."""

    def __init__(
        self, ground: Battleground, defenders: Side, attackers: Side, standing: Counts, targets: Sequence[str]
    ) -> None:
        """`standing` is a setup of every nation, for the units that are in both sides' way."""
        self._ground, self._defenders, self._attackers, self._targets = ground, defenders, attackers, targets
        sides = (*ground.attack.attackers, *ground.attack.defenders)
        self._bystanders = {each: number for each, number in standing.items() if each.nation not in sides}
        # A search with no relaxation suits a few counters, and one with it suits many rules.
        self._relaxations = [0, 1]
        # The odds that each earlier target is held to.
        self.held: dict[str, int] = {}

    @cached_property
    def _setups(self) -> LegalSetups:
        apart = _theater(self._ground, self._attackers, self._ground.grid.mask(self._targets))
        setups = LegalSetups(self._defenders, apart=apart)
        setups.count_on(self._defenders.ground, apart)
        return setups

    @cached_property
    def _cuts(self) -> Cuts:
        return Cuts(self._setups, Situation(self._ground, self._bystanders))

    def replies(self, defense: Mapping[Position, int]) -> Replies:
        own = {each: n for each, n in defense.items() if each.nation in self._ground.attack.defenders}
        return Replies(self._ground, self._attackers, self._bystanders | own)

    def _learn(self, replies: Replies, reply: Reply) -> None:
        setup = replies.closed_up([Promise(reply.odds, [reply.way])]) or reply.setup
        situation, target = replies.situation(setup), reply.way.target
        if reply.way.through:
            breakthrough = Breakthrough(Exploitation(situation), reply.way.through, target)
            threat = breakthrough.threat() if breakthrough.search() else None
        else:
            threat = (direct_attack if situation.factors[target] else walk_in)(situation, target)
        if threat is None:
            raise RuntimeError("the solver and the model of the first turn disagree about an attack")
        self._cuts.add(situation, threat)

    def _answer(self, replies: Replies, target: str, floor: int, enough: int) -> int:
        """Learn from the replies that are above the floor. Returns the best odds, unless they are enough."""
        odds, found = floor, 0
        for way in replies.ways(target):
            if found >= _REPLIES and odds >= enough:
                break
            if reply := replies.by_way(way, floor if found < _REPLIES else odds):
                self._learn(replies, reply)
                odds, found = max(odds, reply.odds), found + 1
        return odds

    def _keeps_held(self, replies: Replies) -> bool:
        return all(self._answer(replies, name, most, most + 1) <= most for name, most in self.held.items())

    def _proposal(self, target: str, best: Standing, is_patient: bool) -> Result:
        """A defense that is better under the cuts. Without patience, the search for it may give up."""
        odds = self._cuts.odds(target)
        empty = total(negated(self._cuts.held(name)) for name in (*self.held, target))
        held = [(self._cuts.odds(name), most) for name, most in self.held.items()]
        model = self._setups.model.copy()
        for variable, most in held:
            model.add(variable == most)
        model.add_linear_constraint(odds, best.bound, best.odds - 1)
        for attempt in count():
            seconds_left()
            search = Search(self._relaxations[0], effort=_EFFORT * 2 ** (attempt // 2))
            result = optimize(
                model, [Objective("odds", odds), Objective("targets left empty", empty)], search
            )
            if result.status in (Status.FEASIBLE, Status.UNKNOWN):
                self._relaxations.reverse()
            if result.status is not Status.UNKNOWN or (attempt and not is_patient):
                break
        return result

    def improving(self, target: str, best: Standing, is_patient: bool = True) -> Iterator[Standing]:
        """How the search stands after each round. With patience, the last is proven."""
        if best.bound < best.odds:
            self._answer(self.replies(best.setup), target, best.bound, best.odds)
        while best.bound < best.odds:
            proposal = self._proposal(target, best, is_patient)
            if not proposal.found:
                if proposal.status is Status.INFEASIBLE:
                    yield best._replace(bound=best.odds)
                return
            best = best._replace(bound=max(best.bound, proposal.bound))
            replies = self.replies(setup := self._setups.setup(proposal))
            if self._keeps_held(replies):
                odds = self._answer(replies, target, best.bound, best.odds)
                best = Standing(setup, odds, best.bound) if odds < best.odds else best
            yield best

    def holds(self, defense: Mapping[Position, int]) -> bool:
        """Whether no reply betters the odds that the targets are held to."""
        replies = self.replies(defense)
        return not any(
            replies.by_way(way, most) for name, most in self.held.items() for way in replies.ways(name)
        )

    def needed(self, setup: Counts, trials: int) -> Counts:
        """The counters that are left after so many tries at lifting a group without which the setup holds."""
        grid, spots = self._ground.grid, self._defenders.spots
        theater = _theater(self._ground, self._attackers, grid.mask(self.held))
        needed = Counter(
            {
                each: n
                for each, n in setup.items()
                if each[:2] in spots and grid.bit.get(each.place, 0) & theater
            }
        )
        loose = sorted(
            (
                each
                for each in needed.elements()
                if each.place not in self.held or each.unit.branch != "ground"
            ),
            key=self._distance,
        )
        groups = deque(
            [each for each in loose if (each.unit.branch == "ground") == on_ground]
            for on_ground in (False, True)
        )
        while groups and trials:
            if group := groups.popleft():
                trials -= 1
                if self.holds(rest := needed - Counter(group)):
                    needed = rest
                elif len(group) > 1:
                    groups += (group[len(group) // 2 :], group[: len(group) // 2])
        return needed

    def _distance(self, position: Position) -> tuple[int, str]:
        return min(self._ground.terrain.distance(position.place, name) for name in self.held), position.place


def _theater(ground: Battleground, attackers: Side, targets: int) -> int:
    """Where a defender can bear on an attack on the targets, with a margin for zones of control."""
    within, pace = ground.within, max(ground.allowance(*kind) for kind in attackers.ground)
    moved = within(reduce(or_, (attackers.spots[kind] for kind in attackers.ground)), pace + 2)
    attacked = moved & within(targets, pace + 1) | targets
    exploited = within(attacked, pace + 2) & within(targets, pace + 3)
    return moved & within(attacked, pace + 4) | exploited | within(attacked, ground.model.air_range)
