"""A tally's numbers and a sheet's entries, as players count and write them."""

from __future__ import annotations

from typing import NamedTuple

from setup_solver.game.names import with_article
from setup_solver.game.nations import Nation
from setup_solver.game.rule import Selection
from setup_solver.game.setup import Placement
from setup_solver.game.units import Unit
from setup_solver.rules.quantities import TermCounts, span_of
from setup_solver.rules.reading import UNBOUNDED
from setup_solver.rules.ruleset import Ruleset
from setup_solver.rules.tally import Tally
from setup_solver.rules.wording.phrases import amount_text, places_text


class Standing(NamedTuple):
    have: int
    least: int | None
    most: int | None


def standing_of(tally: Tally, count: TermCounts, certain: bool) -> Standing:
    """A certain breach is shown at its mildest, and an uncertain one at its worst."""
    amount = span_of(tally.amount, count)
    least = span_of(tally.least, count) if tally.least else None
    most = span_of(tally.most, count) if tally.most else None
    short = least is not None and (amount.high < least.low if certain else amount.low < least.high)
    numbers = (
        amount.high if short == certain else amount.low,
        least and (least.low if certain else least.high),
        most and (most.high if certain and most.high < UNBOUNDED else most.low),
    )
    size = tally.unit.written_count(1) if tally.unit else 1
    # Part of a factor counts as a whole one, but is no room for one.
    have, needs, allows = (
        None if each is None or each > UNBOUNDED // 2 else max((each + spare) // tally.parts * size, 0)
        for each, spare in zip(numbers, (tally.parts - 1, tally.parts - 1, 0), strict=True)
    )
    return Standing(have or 0, needs, allows)


def where_text(tally: Tally) -> str:
    return tally.where or places_text(tally.selection)


def _counters_text(nation: Nation, unit: Unit, counters: int, theater: str | None = None) -> str:
    """As a sheet lists them, but a lone counter gets its number too: `1 x 2-3 armor`, `2 airbases`."""
    if unit.name:
        return nation.phrase(unit, counters, theater) if counters else f"no {nation.phrase(unit, 1)}"
    if unit.info.plural:
        return amount_text(Selection(units=(unit.type,)), counters)
    label, phrase = nation.label(unit, theater), nation.phrase(unit, counters, theater)
    return f"no {label}" if not counters else f"1 x {label}" if phrase == label else phrase


def counted_text(ruleset: Ruleset, tally: Tally, number: int) -> str:
    """A number of whatever the tally counts, as `standing_of` gives it."""
    if tally.unit is None:
        return amount_text(tally.selection, number or "no")
    nation = ruleset.scenario.nations[(tally.nations or ruleset.nations)[0]]
    return _counters_text(nation, tally.unit, number // tally.unit.written_count(1))


def placement_text(ruleset: Ruleset, each: Placement) -> str:
    place, nation = ruleset.board.places[each.place], ruleset.scenario.nations[each.nation]
    return f"{_counters_text(nation, each.unit, each.counters, place.theater)} in {with_article(place.title)}"
