"""Weighted counts of placed units, and the little arithmetic that rules do with them."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache

from setup_solver.game.board import Board
from setup_solver.game.places import Place, Region
from setup_solver.game.rule import Selection
from setup_solver.game.setup import Position
from setup_solver.game.units import Unit
from setup_solver.rules.reading import NOTHING, Span

# The most that a counter without a stated value is taken to be worth.
_UNKNOWN_BRPS = 99

# What one counter adds to a count.
Weigher = Callable[[Unit], Span]


def weigher(selection: Selection, values: Mapping[str, int]) -> Weigher:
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
        each = 1 if measure == "units" else 0 if unit.info.installation else unit.factor
        return Span(each, each)

    return weigh


@cache
def with_trait(weigh: Weigher, trait: str, wanted: bool = True) -> Weigher:
    """Weighs only the counters whose type has, or lacks, a trait of `constraints/tables/units.toml`."""
    return cache(lambda unit: weigh(unit) if bool(getattr(unit.info, trait)) == wanted else NOTHING)


@dataclass(frozen=True, slots=True, eq=False)
class Term:
    """Some nations' counters in a region, each with its weight."""

    nations: frozenset[str]
    weigh: Weigher
    region: Region
    # Units listed by a wider area are taken to stand wherever they fit, and so not here.
    strict: bool = False

    def counts(self, nation: str, unit: Unit) -> bool:
        return nation in self.nations and self.weigh(unit).high > 0

    def weight(self, nation: str, unit: Unit, place: Place) -> Span:
        """What one counter listed in the place adds, at least and at most."""
        weight = self.weigh(unit) if nation in self.nations else NOTHING
        if not weight.high:
            return NOTHING
        certain, possible = self.region.holds(place)
        return weight if certain else Span(0, weight.high) if possible and not self.strict else NOTHING


@dataclass(frozen=True, slots=True, eq=False)
class Sum:
    """A constant and, if there is a term, a count."""

    term: Term | None = None
    constant: Span = NOTHING


@dataclass(frozen=True, slots=True, eq=False)
class Total:
    parts: tuple[Quantity, ...]
    times: int = 1


@dataclass(frozen=True, slots=True, eq=False)
class Lesser:
    parts: tuple[Quantity, ...]


@dataclass(frozen=True, slots=True, eq=False)
class Greater:
    parts: tuple[Quantity, ...]


@dataclass(frozen=True, slots=True, eq=False)
class Excess:
    """By how much the first part is above the second, or else 0."""

    parts: tuple[Quantity, Quantity]


@dataclass(frozen=True, slots=True, eq=False)
class Share:
    """A percentage of the one part, rounded up."""

    parts: tuple[Quantity]
    percent: int


Quantity = Sum | Total | Lesser | Greater | Excess | Share
# What each term comes to in one setup.
TermCounts = Callable[[Term], Span]


def fixed(low: int, high: int | None = None) -> Sum:
    return Sum(constant=Span(low, low if high is None else high))


def total(*parts: Quantity) -> Quantity:
    return parts[0] if len(parts) == 1 else Total(parts)


def empty_board(term: Term) -> Span:
    return NOTHING


def counting_in(board: Board, counts: Mapping[Position, int]) -> TermCounts:
    """Adds up a term afresh each time, which suits a few counters."""

    def count(term: Term) -> Span:
        weights = [(term.weight(at.nation, at.unit, board.places[at.place]), n) for at, n in counts.items()]
        return Span(sum(each.low * n for each, n in weights), sum(each.high * n for each, n in weights))

    return count


def terms_of(quantity: Quantity | None, raising: bool | None = None) -> list[Term]:
    """With `raising`, only those in which one more counter can raise the quantity; or can lower it."""
    if quantity is None:
        return []
    if isinstance(quantity, Sum):
        return [quantity.term] if quantity.term and raising is not False else []
    if isinstance(quantity, Excess):
        more, less = quantity.parts
        return terms_of(more, raising) + terms_of(less, None if raising is None else not raising)
    return [term for part in quantity.parts for term in terms_of(part, raising)]


def span_of(quantity: Quantity, count: TermCounts) -> Span:
    if isinstance(quantity, Sum):
        if quantity.term is None:
            return quantity.constant
        low, high = count(quantity.term)
        return Span(low + quantity.constant.low, high + quantity.constant.high)
    lows, highs = zip(*(span_of(part, count) for part in quantity.parts), strict=True)
    match quantity:
        case Total():
            return Span(sum(lows) * quantity.times, sum(highs) * quantity.times)
        case Lesser():
            return Span(min(lows), min(highs))
        case Greater():
            return Span(max(lows), max(highs))
        case Excess():
            return Span(max(lows[0] - highs[1], 0), max(highs[0] - lows[1], 0))
        case Share():
            return Span(*(-(-each[0] * quantity.percent // 100) for each in (lows, highs)))


def constant_of(quantity: Quantity | None) -> Span | None:
    """The value of a quantity that no setup can change; otherwise None."""
    if isinstance(quantity, Sum):
        return None if quantity.term else quantity.constant
    if quantity is None or terms_of(quantity):
        return None
    return span_of(quantity, empty_board)
