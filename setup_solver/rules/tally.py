"""The tree that every rule becomes: tallies, joined by "all of" and "any of", for the board or each hex.

The evaluator and the solver both read this tree, and nothing else of a rule.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import reduce
from operator import and_, or_

from setup_solver.game.places import Region
from setup_solver.game.rule import Rule, Selection
from setup_solver.game.units import Unit
from setup_solver.rules.quantities import Quantity, Sum, Term, TermCounts, empty_board, span_of, terms_of
from setup_solver.rules.reading import Outcome


@dataclass(frozen=True, slots=True, eq=False)
class Tally:
    """A weighted count of placed units that must be at least one bound, and at most another."""

    amount: Quantity
    least: Quantity | None = None
    most: Quantity | None = None
    # Nations that count but are not on the sheet, and so might make up a shortfall.
    absent: tuple[str, ...] = ()
    # For wording: what is counted, whose, which and where; how many parts make one; why it may be undecided.
    selection: Selection = field(default_factory=Selection)
    nations: tuple[str, ...] = ()
    unit: Unit | None = None
    where: str = ""
    parts: int = 1
    doubt: str = ""

    @property
    def term(self) -> Term | None:
        """What it counts, if that is one plain term."""
        return self.amount.term if isinstance(self.amount, Sum) else None

    def tallies(self) -> Iterator[Tally]:
        yield self

    def terms(self) -> list[Term]:
        return terms_of(self.amount) + terms_of(self.least) + terms_of(self.most)

    def helpful_terms(self) -> list[Term]:
        to_reach = (
            terms_of(self.amount, raising=True) + terms_of(self.least, raising=False) if self.least else []
        )
        to_stay = (
            terms_of(self.most, raising=True) + terms_of(self.amount, raising=False) if self.most else []
        )
        return to_reach + to_stay

    def outcome(self, count: TermCounts) -> Outcome:
        amount = span_of(self.amount, count)
        certainly = possibly = True
        if self.least:
            least = span_of(self.least, count)
            certainly, possibly = amount.low >= least.high, amount.high >= least.low or bool(self.absent)
        if self.most:
            most = span_of(self.most, count)
            certainly, possibly = certainly and amount.high <= most.low, possibly and amount.low <= most.high
        return Outcome(certainly, possibly)


@dataclass(frozen=True, slots=True, eq=False)
class _Branching:
    branches: tuple[Node, ...]

    def tallies(self) -> Iterator[Tally]:
        for branch in self.branches:
            yield from branch.tallies()


class AllOf(_Branching):
    __slots__ = ()

    def outcome(self, count: TermCounts) -> Outcome:
        outcomes = [branch.outcome(count) for branch in self.branches]
        return Outcome(all(each.certainly for each in outcomes), all(each.possibly for each in outcomes))


class AnyOf(_Branching):
    __slots__ = ()

    def outcome(self, count: TermCounts) -> Outcome:
        possibly = False
        for branch in self.branches:
            if (outcome := branch.outcome(count)).certainly:
                return outcome
            possibly = possibly or outcome.possibly
        return Outcome(False, possibly)


Node = Tally | AllOf | AnyOf


@dataclass(frozen=True, slots=True, eq=False)
class Requirement:
    """What a rule asks of a setup: its `demand`, unless one of the `excuses` holds."""

    rule: Rule
    demand: Node
    breach: str = "violation"
    excuses: tuple[Node, ...] = ()
    # It counts what the nation has to fill a quota with, wherever that stands.
    to_build: bool = False
    # The place that it is for, if the rule holds in each hex.
    place: str = ""
    # Those of the excuses that hold while an earlier garrison cannot be filled.
    shortages: tuple[Tally, ...] = ()
    # The quota, if units that a sheet leaves unaccounted for may help to fill it. It can only make a breach
    # undecided, so a solver has no use for it.
    with_unseen: Tally | None = None
    _terms: dict[str, tuple[Term, ...]] = field(default_factory=dict, init=False, repr=False)

    @property
    def tree(self) -> Node:
        return AnyOf((self.demand, *self.excuses)) if self.excuses else self.demand

    @property
    def tally(self) -> Tally | None:
        """The demand, if that is a single tally."""
        return self.demand if isinstance(self.demand, Tally) else None

    @property
    def binds(self) -> bool:
        """Whether a setup must meet it to be legal."""
        return self.breach in ("violation", "undecided")

    @property
    def nations(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for tally in self.demand.tallies() for name in tally.nations))

    @property
    def term(self) -> Term | None:
        """What it counts, if its demand is one plain count."""
        return self.tally.term if self.tally else None

    def outcome(self, count: TermCounts) -> Outcome:
        return self.tree.outcome(count)

    def terms(self) -> tuple[Term, ...]:
        if "all" not in self._terms:
            self._terms["all"] = tuple(term for tally in self.tree.tallies() for term in tally.terms())
        return self._terms["all"]

    def helpful_terms(self) -> tuple[Term, ...]:
        """The terms in which one more counter can bring it nearer to being met."""
        if "helpful" not in self._terms:
            self._terms["helpful"] = tuple(
                term for each in self.tree.tallies() for term in each.helpful_terms()
            )
        return self._terms["helpful"]


@dataclass(frozen=True, slots=True, eq=False)
class ForEachHex:
    """A requirement for every hex of a region, which an empty hex meets.

    Few hexes can break it, so the requirement for a hex is made only when it is needed.
    """

    # The requirement as if the whole region were one hex.
    whole: Requirement
    region: Region
    # Makes the requirement for the spots of a mask, taken together.
    at: Callable[[int], Requirement]

    @property
    def rule(self) -> Rule:
        return self.whole.rule

    @property
    def breach(self) -> str:
        return self.whole.breach

    @property
    def only_limits(self) -> bool:
        """Whether it sets no minimum, so that hexes which meet it together also meet it one by one."""
        return not any(tally.least for tally in self.whole.tree.tallies())

    def exposed(self, spots_of: Callable[[Term], int]) -> int:
        """The spots on which it may be broken, given those on which each term has, or can have, counters."""

        def spots(node: Node) -> int:
            if isinstance(node, Tally):
                counted = reduce(or_, map(spots_of, terms_of(node.amount, raising=True)), 0)
                return counted if node.outcome(empty_board).certainly else -1
            return reduce(and_ if isinstance(node, AnyOf) else or_, map(spots, node.branches))

        return spots(self.whole.tree) & self.region.possible
