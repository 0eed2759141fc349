"""Puts a tally's outcome into the game's words."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from setup_solver.game.rule import Selection
from setup_solver.game.setup import Placement
from setup_solver.game.units import unit_types
from setup_solver.rules.findings import Finding
from setup_solver.rules.ruleset import Ruleset
from setup_solver.rules.tally import NOTHING, UNBOUNDED, Tally, TermCounts, constant_of, span_of

_MOST_LISTED = 6


def joined(names: Iterable[str], last: str = "and", most: int = 99) -> str:
    """`A, B and C`, cut short after `most`."""
    listed = list(names)
    if len(listed) > most + 1:
        listed = [*listed[:most], f"{len(listed) - most} more"]
    return f" {last} ".join(filter(None, [", ".join(listed[:-1]), *listed[-1:]]))


def sentence(text: str) -> str:
    return text if text.endswith((".", "!", "?")) else f"{text}."


def amount_text(chosen: Selection, number: int | str) -> str:
    """`3 infantry factors`, `2 x 3-5 armor`, `5 AAF`, `30 BRPs of ground or air units`."""
    kinds = joined(chosen.units, "or")
    ending = "" if number == 1 else "s"
    if chosen.measure == "brps":
        return f"{number} BRP{ending} of {kinds + ' ' if kinds else ''}units"
    if kinds in ("AAF", "NAS"):
        return f"{number} {kinds}"
    if kinds in unit_types() and unit_types()[kinds].plural:
        return f"{number} {unit_types()[kinds].plural if ending else kinds}"
    if chosen.measure == "units" and kinds[:1].isdigit():
        return f"{number} x {kinds}"
    return f"{number} {kinds + ' ' if kinds else ''}{chosen.measure[:-1]}{ending}"


def places_text(chosen: Selection) -> str:
    """`in Burma or Malaya`, `within 3 hexes of Warsaw`, `outside its own territory`."""
    names = [*chosen.places, *chosen.areas, *(f"the {front} front" for front in chosen.fronts)]
    names += ["its own territory"] * chosen.own_territory
    parts = [f"outside {joined(names)}" if chosen.outside else f"in {joined(names, 'or')}"] if names else []
    reach = "not within" if chosen.outside else "within"
    parts += [f"{reach} {near.within} hexes of {joined(near.places, 'or')}" for near in chosen.near]
    limits = [f"held by {joined(chosen.controlled_by, 'or')}"] * bool(chosen.controlled_by)
    limits += [f"{joined(chosen.except_places)} aside"] * bool(chosen.except_places)
    theater = f"in the {chosen.theater} theater" if chosen.theater else ""
    text = " ".join(filter(None, [theater, " or ".join(parts)]))
    return ", ".join(filter(None, [text, *limits])) or "on the board"


def where_text(tally: Tally) -> str:
    return tally.where or tally.rule.where or places_text(tally.rule.selection)


def counted_text(ruleset: Ruleset, tally: Tally, number: int) -> str:
    """A number of whatever the tally counts."""
    if tally.unit is None:
        return amount_text(tally.rule.selection, number)
    nation = ruleset.scenario.nations[(tally.nations or ruleset.nations)[0]]
    phrase = nation.phrase(tally.unit, number)
    return f"1 x {phrase}" if number == 1 and phrase == nation.phrase(tally.unit, 2)[4:] else phrase


def placement_text(ruleset: Ruleset, each: Placement) -> str:
    place = ruleset.board.places[each.place]
    return f"{ruleset.scenario.nations[each.nation].phrase(each.unit, each.counters, place.theater)} in {place.title}"


def bounds_of(tally: Tally, count: TermCounts, certain: bool) -> tuple[int, int | None, int | None]:
    """What the tally has, needs and allows, as players count: at the reading that decides the matter.

    A certain breach is shown at its mildest, and an uncertain one at its worst.
    """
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
    have, needs, allows = (
        None if each is None or each > UNBOUNDED // 2 else max(-(-each // tally.parts) * size, 0)
        for each in numbers
    )
    return have or 0, needs, allows


def _doubts(ruleset: Ruleset, tally: Tally, unsure: Sequence[Placement]) -> list[str]:
    places = [ruleset.board.places[name] for name in dict.fromkeys(each.place for each in unsure)]
    vague = [place.name for place in places if place.kind in ("spread", "area")]
    disputed = [place.title for place in places if place.kind == "hex"]
    doubts = [tally.doubt] * bool(tally.doubt)
    if vague:
        doubts.append(
            f"It depends on where in {joined(vague, most=_MOST_LISTED)} the units stand: name the hexes."
        )
    if disputed:
        doubts.append(
            f"Whether {joined(disputed, most=_MOST_LISTED)} counts hangs on a hex that our map sources dispute."
        )
    if tally.absent:
        doubts.append(
            f"Units of {joined(tally.absent, 'or', _MOST_LISTED)}, not on the sheet, might make it up."
        )
    if any(each.unit.brps(ruleset.scenario.unit_values) is None for each in unsure):
        doubts.append("The texts give some of these units no BRP value: a scenario can, under [values].")
    return doubts


def finding_for(
    ruleset: Ruleset, tally: Tally, count: TermCounts, placements: Sequence[Placement], certain: bool
) -> Finding:
    """The finding for a tally that is broken, certainly or perhaps."""
    rule, term, places = tally.rule, tally.amount.term, ruleset.board.places
    weights = [(each, term.weight(each.nation, each.unit, places[each.place])) for each in placements if term]
    counted = [each for each, weight in weights if (weight.low if certain else weight.high) > 0]
    have, least, most = bounds_of(tally, count, certain)
    too_many = most is not None and have > most
    nations = tuple(dict.fromkeys(each.nation for each in counted)) if too_many else tally.nations
    subject = f"{joined(nations, most=_MOST_LISTED) or 'The sheet'} {'have' if len(nations) > 1 else 'has'}"
    has = f"{subject} {counted_text(ruleset, tally, have // (tally.unit.written_count(1) if tally.unit else 1))}"

    if tally.to_build:
        said = f"{has} left for this, and must build {(least or 0) - have} more to reach {least}."
        counted = []
    elif rule.each == "ship" and tally.unit:
        said = f"{tally.unit.name} is on the sheet {have} times."
    elif too_many and rule.each != "hex" and constant_of(tally.most) == NOTHING:
        listed = joined((placement_text(ruleset, each) for each in counted), most=_MOST_LISTED)
        said = f"{subject} {listed}{', and none in its force pool' if tally.unit else ''}."
    elif too_many:
        said = f"{has} {where_text(tally)}; the most allowed is {most} ({have - (most or 0)} too many)."
    elif least is None:
        said = f"{has} {where_text(tally)}."
    else:
        said = f"{has} {where_text(tally)}; the least allowed is {least} ({least - have} short)."
        if tally.breach in ("due", "note"):
            said = f"{has} {where_text(tally)}, {least - have} short of {least}."

    unsure = [each for each, weight in weights if weight.low != weight.high]
    doubts = [] if certain else _doubts(ruleset, tally, unsure)
    return Finding(
        rule.id,
        rule.kind,
        rule.cites,
        " ".join([sentence(rule.text), said, *doubts]),
        nations[0] if len(nations) == 1 else None,
        have,
        least,
        most,
        tuple(sorted({each.line for each in counted if each.line})),
        tuple(dict.fromkeys(each.place for each in counted)),
    )
