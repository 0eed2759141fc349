"""Turns an ordinary setup into the best one: every defense first, and then every attack."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from math import inf
from typing import TypeVar

from setup_solver.game.errors import InputError
from setup_solver.game.forces import Kind
from setup_solver.game.setup import Placement, Setup
from setup_solver.rules.quantities import Term
from setup_solver.rules.ruleset import Ruleset
from setup_solver.rules.wording import joined
from setup_solver.solver.clock import OutOfTime, announce, seconds_left, until
from setup_solver.solver.generate.generator import Generator
from setup_solver.solver.generate.plan import Placer
from setup_solver.solver.model.components import split
from setup_solver.solver.model.problem import problem_of
from setup_solver.tactics.best.attack import AttackSearch, Progress
from setup_solver.tactics.best.contest import Contest
from setup_solver.tactics.best.defense import DefenseSearch, Standing
from setup_solver.tactics.best.legal import Counts, Side
from setup_solver.tactics.best.outcome import ATTACKER, DEFENDER, OPEN, BestOdds, odds_of
from setup_solver.tactics.best.reply import Replies
from setup_solver.tactics.odds.battleground import AAF, Battleground

# The rounds that a defender's other objectives get, each and in all.
_TIE_ROUNDS, _ALL_TIE_ROUNDS = 12, 24
# The tries at finding counters that a defense can spare, and at placing them.
_TRIALS, _COMPLETIONS = 24, 4
Value = TypeVar("Value")


class BestSearch:
    """`setup` is at all times a legal setup of the ruleset's nations."""

    def __init__(
        self,
        ruleset: Ruleset,
        placer: Placer,
        keep: Sequence[Placement],
        seed: int,
        usual: Counts,
        deadline: float = inf,
        may_settle: bool = True,
    ) -> None:
        """Unless it `may_settle` for the best so far, only its own deadline ends the search quietly."""
        self._may_settle = may_settle
        self._ruleset, self._placer, self._keep, self._seed = ruleset, placer, keep, seed
        self.setup = usual
        self._deadline = deadline
        # Whether the time limit or Ctrl-C ended the search.
        self.is_cut_short = False
        self._was_interrupted = False
        self._changed: set[str] = set()

    @contextmanager
    def _until_stopped(self, timed: bool = True) -> Iterator[None]:
        try:
            with until(self._deadline if timed else inf):
                yield
        except (OutOfTime, KeyboardInterrupt) as stop:
            self._stop(stop)

    def _stop(self, cause: BaseException) -> None:
        if isinstance(cause, KeyboardInterrupt):
            if self._was_interrupted or not self._may_settle:
                raise cause
            self._was_interrupted = True
        elif not self._may_settle:
            seconds_left()
        self._deadline, self.is_cut_short = -inf, True

    def _whole(self, step: Callable[[], Value]) -> Value:
        """A short step without which there is no answer. A first Ctrl-C only ends the search after it."""
        try:
            return step()
        except KeyboardInterrupt as stop:
            self._stop(stop)
            return step()

    def _is_kept(self, nation: str) -> bool:
        """Whether the sheet to keep leaves no choice about the nation's ground units and AAF."""
        places, kept = self._ruleset.board.places, Counter[Kind]()
        for each in self._keep:
            if each.nation == nation and places[each.place].kind != "spread":
                kept[nation, each.unit] += each.counters
        for (name, unit, _), number in self.setup.items():
            if name == nation and _bears_on_defense(unit.branch, unit.type):
                kept[name, unit] -= number
        return min(kept.values(), default=0) >= 0 and not any(
            each.nation == nation and places[each.place].kind == "spread" for each in self._keep
        )

    def _sheet(self, free: Collection[str], keep: Sequence[Placement]) -> list[Placement]:
        """Every other nation stays as it stands."""
        others = Setup.from_counts({each: n for each, n in self.setup.items() if each.nation not in free})
        return [*(each for each in keep if each.nation in free), *others.placements]

    def _sides(
        self, ground: Battleground, free: Collection[str], also: Term | None = None
    ) -> tuple[Side, Side]:
        """The attackers and the defenders."""
        problem, placed = problem_of(self._ruleset, self._sheet(free, self._keep)), Counter[Kind]()
        for (nation, unit, _), number in self.setup.items():
            placed[nation, unit] += number
        supplies = {
            kind: each if kind[0] in free else each._replace(most=placed[kind])
            for kind, each in problem.supplies.items()
        }
        components, attack = split(replace(problem, supplies=supplies), [also] if also else ()), ground.attack

        def attacks(kind: Kind) -> bool:
            return kind[0] in attack.attackers and (kind[1].type == AAF.type or ground.allowance(*kind) > 0)

        def defends(kind: Kind) -> bool:
            return kind[0] in attack.defenders and _bears_on_defense(kind[1].branch, kind[1].type)

        return Side(components, attacks, also), Side(components, defends)

    def _adopt(self, side: Side, found: Counts, nations: Collection[str]) -> None:
        def is_replaced(kind: Kind) -> bool:
            return kind[0] in nations and kind in side.whole.allowed

        staying = {each: number for each, number in self.setup.items() if not is_replaced(each[:2])}
        self.setup = staying | {each: number for each, number in found.items() if is_replaced(each[:2])}
        self._changed.update(nations)

    def free(self, nations: Sequence[str]) -> list[str]:
        """Those whose setup is still to be chosen."""
        return [name for name in nations if name in self._ruleset.nations and not self._is_kept(name)]

    def replies(self, ground: Battleground, also: Term | None = None) -> Replies:
        """To the defense as it stands. `also` is as for `Side`."""
        side, _ = self._sides(ground, self.free(ground.attack.attackers), also)
        return Replies(ground, side, self.setup)

    def defend(self, contest: Contest, with_ties: bool = True, rounds: int | None = None) -> BestOdds:
        """With `rounds`, the search for the target's odds ends after so many, or once it has a bound."""
        ground, target = contest.ground, contest.targets[0]
        free, replying = self.free(contest.defenders), self.free(ground.attack.attackers)
        attackers, defenders = self._whole(lambda: self._sides(ground, [*free, *replying]))
        if free and replying and set(attackers.components) & set(defenders.components):
            raise InputError(
                f"A rule counts the units of {joined(free)} together with those of {joined(replying)}, "
                "so neither has a best setup of its own. Keep the setup of one of them."
            )
        targets = [name for name in contest.targets if name == target or _is_near(ground, attackers, name)]
        search = DefenseSearch(ground, defenders, attackers, self.setup, targets)
        best = Standing(self.setup, self._whole(lambda: search.replies(self.setup).best_odds(target)))
        with self._until_stopped():
            for best in islice(search.improving(target, best, is_patient=rounds is None), rounds):  # noqa: B020
                _announce_defense(contest, target, best)
                if rounds and best.bound:
                    break
        setup, search.held[target] = best.setup, best.odds
        if with_ties:
            setup = self._settle_ties(search, contest, targets[1:], setup)
        if setup is not self.setup:
            self._adopt(defenders, setup, free)
            if with_ties:
                self._whole(lambda: self._finish_defense(search, free))
        enemies = tuple(name for name in ground.attack.attackers if name in self._ruleset.nations)
        odds, bound = odds_of(best.odds), odds_of(best.bound)
        return BestOdds(DEFENDER, contest.defenders, enemies, target, odds, bound, not replying)

    def _finish_defense(self, search: DefenseSearch, nations: Collection[str]) -> None:
        announce("Placing the counters that the defense can spare")
        needed = search.needed(self.setup, _TRIALS // 3 if self.is_cut_short else _TRIALS)
        # The model does not mind unguarded air, so the bases that habit chooses are tried first.
        on_ground = {each: number for each, number in needed.items() if each.unit.branch == "ground"}
        keeps = [self._with_kept(each) for each in ([on_ground, needed] if on_ground != needed else [needed])]
        completed = (setup for keep in keeps for setup in self._completions(nations, keep, _COMPLETIONS))
        # Even one more unit can make a hex worse off, so each whole setup is tried again.
        self.setup = next(filter(search.holds, completed), self.setup)

    def _settle_ties(
        self, search: DefenseSearch, contest: Contest, targets: Sequence[str], setup: Counts
    ) -> Counts:
        left = _ALL_TIE_ROUNDS
        with self._until_stopped():
            for name in targets:
                seconds_left()
                standing = Standing(setup, search.replies(setup).best_odds(name))
                for standing in islice(search.improving(name, standing, False), min(left, _TIE_ROUNDS)):  # noqa: B020
                    _announce_defense(contest, name, standing)
                    setup, left = standing.setup, left - 1
                if standing.odds < OPEN:
                    search.held[name] = standing.odds
        return setup

    def attack(self, contest: Contest) -> BestOdds:
        ground, target, free = contest.ground, contest.targets[0], self.free(contest.attackers)
        announce(f"Looking for the best attack by {joined(contest.attackers, most=2)}")
        if free and self._changed.intersection(ground.attack.defenders):
            self._whole(lambda: self._complete(free, self._keep))
        side, _ = self._whole(lambda: self._sides(ground, free))
        search = self._whole(lambda: AttackSearch(ground, side, self.setup, contest.targets))
        progress = Progress(search.odds[0], search.ceiling(target))
        # It is quick, and a defense that used up the time would otherwise get no answer.
        with self._until_stopped(timed=not self.is_cut_short):
            for progress in search.improving(target):  # noqa: B007
                pass
        with self._until_stopped():
            for name in contest.targets[1:]:
                list(search.improving(name))
        with self._until_stopped(timed=False):
            search.close_up()
        if search.has_changed:
            self._adopt(side, search.best, free)
            self._whole(lambda: self._complete(free, self._with_kept(search.needed())))
        enemies = tuple(name for name in ground.attack.defenders if name in self._ruleset.nations)
        odds, bound = odds_of(search.odds[0]), odds_of(progress.bound)
        return BestOdds(ATTACKER, contest.attackers, enemies, target, odds, bound, not self.free(enemies))

    def _with_kept(self, needed: Counts) -> list[Placement]:
        """Some counters of the setup, and those of the sheet to keep, with none counted twice."""
        places = self._ruleset.board.places
        # Any counter may be the one that a line lists by area, so all of its kind stay where they are.
        pinned = {(each.nation, each.unit) for each in self._keep if places[each.place].kind == "spread"}
        counts = Counter(needed) | Counter({each: n for each, n in self.setup.items() if each[:2] in pinned})
        counts |= Setup(tuple(each for each in self._keep if (each.nation, each.unit) not in pinned)).counts()
        return list(Setup.from_counts(counts).placements)

    def _completions(
        self, nations: Collection[str], keep: Sequence[Placement], count: int
    ) -> Iterator[Counts]:
        """These nations set up by habit, round the counters to keep, against the others as they stand."""
        generator = Generator(self._ruleset, self._placer, self._sheet(nations, keep), self._seed)
        staying = {each: number for each, number in self.setup.items() if each.nation not in nations}
        for drawn in () if generator.stuck else generator.setups(count):
            yield staying | {each: number for each, number in drawn.items() if each.nation in nations}

    def _complete(self, nations: Collection[str], keep: Sequence[Placement]) -> None:
        self.setup = next(self._completions(nations, keep, 1), self.setup)


def _bears_on_defense(branch: str, type: str) -> bool:
    return branch == "ground" or type == AAF.type


def _is_near(ground: Battleground, attackers: Side, name: str) -> bool:
    """False if a move, a breakthrough and exploitation could not get next to the hex on an empty board."""
    return any(
        ground.within(ground.grid.bit[name], 2 * ground.allowance(*kind) + 2) & attackers.spots[kind]
        for kind in attackers.ground
    )


def _announce_defense(contest: Contest, name: str, standing: Standing) -> None:
    city = next(iter(contest.ground.terrain.hexes[name].cities), name)
    odds, bound = (
        "open" if each >= OPEN else f"{each / 100:.2f}" for each in (standing.odds, standing.bound)
    )
    announce(f"Defending {city}: best odds so far {odds}, none below {bound}")
