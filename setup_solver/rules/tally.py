"""Tallies: weighted counts of placed units, between bounds. Both the evaluator and the solver read these."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from setup_solver.game.places import Place, Region
from setup_solver.game.rule import Rule, Selection
from setup_solver.game.units import Unit

# Stands for "no limit": far above any total that a sheet can reach, and small enough for the solver.
UNBOUNDED = 10**12
# The most that a counter without a stated value is taken to be worth.
_UNKNOWN_BRPS = 99


class Span(NamedTuple):
    """A number that is only known to lie between two others."""

    low: int
    high: int


NOTHING = Span(0, 0)
Weigher = Callable[[Unit], Span]


def weigher(selection: Selection, values: Mapping[str, int]) -> Weigher:
    """What one counter adds to the selection's count."""
    return _weigher(selection.units, selection.except_units, selection.measure, tuple(values.items()))


@cache
def _weigher(
    units: tuple[str, ...], except_units: tuple[str, ...], measure: str, values: tuple[tuple[str, int], ...]
) -> Weigher:
    @cache
    def weigh(unit: Unit) -> Span:
        if (units and not any(map(unit.matches, units))) or any(map(unit.matches, except_units)):
            return NOTHING
        if measure == "brps":
            worth = unit.brps(dict(values))
            return Span(0, _UNKNOWN_BRPS) if worth is None else Span(worth, worth)
        # An airbase is a counter without factors.
        each = 1 if measure == "units" else 0 if unit.branch == "base" else unit.factor
        return Span(each, each)

    return weigh


@dataclass(frozen=True, slots=True, eq=False)
class Term:
    """Some nations' counters in a region, each with its weight."""

    nations: frozenset[str]
    weigh: Weigher
    region: Region
    # Units listed by a wider area can stand wherever there is room, so they take none here, but may add some.
    strict: bool = False

    def weight(self, nation: str, unit: Unit, place: Place) -> Span:
        """What one counter listed in the place adds, at least and at most."""
        weight = self.weigh(unit) if nation in self.nations else NOTHING
        if weight == NOTHING:
            return NOTHING
        certain, possible = self.region.holds(place)
        if certain:
            return weight
        return Span(min(weight.low, 0), 0 if self.strict else max(weight.high, 0)) if possible else NOTHING


@dataclass(frozen=True, slots=True, eq=False)
class Sum:
    """A constant and, if there is a term, a count."""

    term: Term | None = None
    constant: Span = NOTHING


@dataclass(frozen=True, slots=True, eq=False)
class Lesser:
    parts: tuple[Quantity, ...]


@dataclass(frozen=True, slots=True, eq=False)
class Total:
    parts: tuple[Quantity, ...]
    times: int = 1


Quantity = Sum | Lesser | Total
# What each term comes to in one setup.
TermCounts = Callable[[Term], Span]


def fixed(low: int, high: int | None = None) -> Sum:
    return Sum(constant=Span(low, low if high is None else high))


def terms_of(quantity: Quantity | None) -> Iterator[Term]:
    if isinstance(quantity, Sum):
        if quantity.term:
            yield quantity.term
    elif quantity:
        for part in quantity.parts:
            yield from terms_of(part)


def span_of(quantity: Quantity, count: TermCounts) -> Span:
    if isinstance(quantity, Sum):
        if quantity.term is None:
            return quantity.constant
        low, high = count(quantity.term)
        return Span(low + quantity.constant.low, high + quantity.constant.high)
    lows, highs = zip(*(span_of(part, count) for part in quantity.parts), strict=True)
    if isinstance(quantity, Lesser):
        return Span(min(lows), min(highs))
    return Span(sum(lows) * quantity.times, sum(highs) * quantity.times)


def constant_of(quantity: Quantity | None) -> Span | None:
    """The value of a quantity that no setup can change; otherwise None."""
    if quantity is None or next(terms_of(quantity), None):
        return None
    return span_of(quantity, lambda _: NOTHING)


class Outcome(NamedTuple):
    """Whether a tally is met under every reading of the doubts, and whether under some."""

    certainly: bool
    possibly: bool


@dataclass(frozen=True, slots=True, eq=False)
class Tally:
    """A weighted count of placed units that must lie between two bounds."""

    rule: Rule
    amount: Sum
    least: Quantity | None = None
    most: Quantity | None = None
    # The tally applies only if, in each group, at least one is met.
    guards: tuple[tuple[Tally, ...], ...] = ()
    breach: str = "violation"
    # Nations that count but are not on the sheet, and so might make up a shortfall.
    absent: tuple[str, ...] = ()
    # For wording: whose units, which and where, how many parts make one, and why it may be undecided.
    nations: tuple[str, ...] = ()
    unit: Unit | None = None
    where: str = ""
    parts: int = 1
    doubt: str = ""
    # It counts what the nation has to fill a quota with, wherever that stands.
    to_build: bool = False

    @property
    def binds(self) -> bool:
        """Whether a setup must meet it to be legal."""
        return self.breach in ("violation", "undecided")

    def terms(self) -> Iterator[Term]:
        for quantity in (self.amount, self.least, self.most):
            yield from terms_of(quantity)
        for group in self.guards:
            for guard in group:
                yield from guard.terms()

    def helpful_terms(self) -> Iterator[Term]:
        """The terms in which one more counter can bring the tally nearer to being met."""
        yield from terms_of(self.amount if self.least else None)
        yield from terms_of(self.most)

    def outcome(self, count: TermCounts) -> Outcome:
        amount = span_of(self.amount, count)
        certainly = possibly = True
        if self.least:
            least = span_of(self.least, count)
            certainly, possibly = amount.low >= least.high, amount.high >= least.low or bool(self.absent)
        if self.most:
            most = span_of(self.most, count)
            certainly, possibly = certainly and amount.high <= most.low, possibly and amount.low <= most.high
        for group in () if certainly else self.guards:
            guards = [guard.outcome(count) for guard in group]
            certainly = certainly or not any(guard.possibly for guard in guards)
            possibly = possibly or not any(guard.certainly for guard in guards)
        return Outcome(certainly, possibly)
