"""The defense that does best against the attacker's best reply.

The solver proposes the defense that does best against the attacks met so far. The attacker's replies to it
join those attacks, until no defense that is left can better the best one found.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, reduce
from itertools import count, islice
from operator import or_
from typing import NamedTuple

from setup_solver.game.setup import Position
from setup_solver.solver.clock import seconds_left
from setup_solver.solver.model.engine import Expression, Model, Search
from setup_solver.solver.model.objectives import Objective, Result, Status, optimize
from setup_solver.tactics.best.changes import Usual
from setup_solver.tactics.best.cuts import Cuts
from setup_solver.tactics.best.legal import Counts, LegalSetups, Side
from setup_solver.tactics.best.logic import negated, total
from setup_solver.tactics.best.reply import Promise, Replies, Reply
from setup_solver.tactics.odds.battleground import Battleground
from setup_solver.tactics.odds.direct import direct_attack, walk_in
from setup_solver.tactics.odds.exploitation import Breakthrough, Exploitation
from setup_solver.tactics.odds.situation import Situation

# The first effort at a proposal, and that at a defense with fewer changes.
_EFFORT, _TIDYING = 0.4, Search(linearization=1, effort=0.3)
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
        self, ground: Battleground, defenders: Side, attackers: Side, usual: Counts, targets: Sequence[str]
    ) -> None:
        """`usual` is an ordinary setup of every nation."""
        self._ground, self._defenders, self._attackers, self._targets = ground, defenders, attackers, targets
        sides = (*ground.attack.attackers, *ground.attack.defenders)
        self._bystanders = {each: number for each, number in usual.items() if each.nation not in sides}
        self._usual = Usual(ground, defenders, usual)
        # A search with no relaxation suits a few counters, and one with it suits many rules.
        self._relaxations = [0, 1]
        # The odds that each earlier target is held to.
        self.held: dict[str, int] = {}

    @cached_property
    def _setups(self) -> LegalSetups:
        apart = _theater(self._ground, self._attackers, self._ground.grid.mask(self._targets))
        setups = self._usual.setups(apart=apart)
        setups.count_on(self._defenders.ground, apart)
        return setups

    @cached_property
    def _cuts(self) -> Cuts:
        return Cuts(self._setups, Situation(self._ground, self._bystanders))

    @cached_property
    def _changes(self) -> Expression:
        return self._usual.changes(self._setups)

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

    def _model(self) -> Model:
        """The cuts so far, with the earlier targets held."""
        held = [(self._cuts.odds(name), most) for name, most in self.held.items()]
        model = self._setups.model.copy()
        for odds, most in held:
            model.add(odds == most)
        return model

    def _proposal(self, target: str, best: Standing, is_patient: bool) -> Result:
        """A defense that is better under the cuts. Without patience, the search for it may give up."""
        odds = self._cuts.odds(target)
        empty = total(negated(self._cuts.held(name)) for name in (*self.held, target))
        model = self._model()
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

    def _nearer(self, setup: Counts) -> Iterator[Counts]:
        changes = [Objective("changes", self._changes)]
        while True:
            self._setups.hint(model := self._model(), setup)
            if not (result := optimize(model, changes, _TIDYING)).found:
                return
            yield self._setups.setup(result)

    def tidied(self, setup: Counts, tries: int) -> Counts:
        """A defense as good on every held target, with fewer changes to the usual one if any is found."""
        return next(
            (each for each in islice(self._nearer(setup), tries) if self._keeps_held(self.replies(each))),
            setup,
        )


def _theater(ground: Battleground, attackers: Side, targets: int) -> int:
    """Where a defender can bear on an attack on the targets, with a margin for zones of control."""
    within, pace = ground.within, max(ground.allowance(*kind) for kind in attackers.ground)
    moved = within(reduce(or_, (attackers.spots[kind] for kind in attackers.ground)), pace + 2)
    attacked = moved & within(targets, pace + 1) | targets
    exploited = within(attacked, pace + 2) & within(targets, pace + 3)
    return moved & within(attacked, pace + 4) | exploited | within(attacked, ground.model.air_range)
