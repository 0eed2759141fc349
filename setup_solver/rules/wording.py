"""Puts a tally's outcome into the game's words."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from setup_solver.game.nations import Nation
from setup_solver.game.places import Place
from setup_solver.game.rule import Selection
from setup_solver.game.setup import Placement
from setup_solver.game.units import Unit, unit_types
from setup_solver.rules.findings import Finding
from setup_solver.rules.ruleset import Ruleset
from setup_solver.rules.tally import NOTHING, UNBOUNDED, Span, Tally, TermCounts, constant_of, span_of

_MOST_LISTED = 6
_TAKE_AN_ARTICLE = (
    *(" box", " States", " Islands", " Indies", " Archipelago", " Corridor", " Border", " Army"),
    *("Netherlands", "Philippines", "Sudetenland"),
)


def joined(names: Iterable[str], last: str = "and", most: int = 99) -> str:
    """`A, B and C`, cut short after `most`."""
    listed = list(names)
    if len(listed) > most + 1:
        listed = [*listed[:most], f"{len(listed) - most} more"]
    return f" {last} ".join(filter(None, [", ".join(listed[:-1]), *listed[-1:]]))


def sentence(text: str) -> str:
    return text if text.endswith((".", "!", "?")) else f"{text}."


def with_article(name: str) -> str:
    """A place or nation inside a sentence: `the India box`, `the United States`, `Burma`."""
    return f"the {name}" if name.endswith(_TAKE_AN_ARTICLE) else name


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
    if kinds[:1].isdigit():
        return f"{number} x {kinds}" if chosen.measure == "units" else f"{number} factor{ending} of {kinds}"
    return f"{number} {kinds + ' ' if kinds else ''}{chosen.measure[:-1]}{ending}"


def places_text(chosen: Selection) -> str:
    """`in Burma or Malaya`, `within 3 hexes of Warsaw`, `outside its own territory`."""
    names = [
        *map(with_article, (*chosen.places, *chosen.areas)),
        *(f"the {each} front" for each in chosen.fronts),
    ]
    names += ["its own territory"] * chosen.own_territory
    parts = [f"outside {joined(names)}" if chosen.outside else f"in {joined(names, 'or')}"] if names else []
    reach = "not within" if chosen.outside else "within"
    for near in chosen.near:
        hexes = "1 hex" if near.within == 1 else f"{near.within} hexes"
        held = f" (where held by {joined(near.controlled_by, 'or')})" if near.controlled_by else ""
        parts.append(f"{reach} {hexes} of {joined(map(with_article, near.places), 'or')}{held}")
    limits = [f"held by {joined(chosen.controlled_by, 'or')}"] * bool(chosen.controlled_by)
    limits += [f"{joined(chosen.except_places)} aside"] * bool(chosen.except_places)
    theater = f"in the {chosen.theater} theater" if chosen.theater else ""
    text = " ".join(filter(None, [theater, (" and " if chosen.outside else " or ").join(parts)]))
    return ", ".join(filter(None, [text, *limits])) or "on the board"


def where_text(tally: Tally) -> str:
    return tally.where or tally.rule.where or places_text(tally.rule.selection)


def _counters_text(nation: Nation, unit: Unit, counters: int, theater: str | None = None) -> str:
    """As a sheet lists them, but a lone counter gets its number too: `1 x 2-3 armor`, `2 airbases`."""
    if unit.name:
        return nation.phrase(unit, counters, theater) if counters else f"no {nation.phrase(unit, 1)}"
    if unit.info.plural:
        return amount_text(Selection(units=(unit.type,)), counters)
    label, phrase = nation.label(unit, theater), nation.phrase(unit, counters, theater)
    return f"no {label}" if not counters else f"1 x {label}" if phrase == label else phrase


def counted_text(ruleset: Ruleset, tally: Tally, number: int) -> str:
    """A number of whatever the tally counts."""
    if tally.unit is None:
        return amount_text(tally.rule.selection, number or "no").replace("no x ", "no ", 1)
    return _counters_text(ruleset.scenario.nations[(tally.nations or ruleset.nations)[0]], tally.unit, number)


def placement_text(ruleset: Ruleset, each: Placement) -> str:
    place, nation = ruleset.board.places[each.place], ruleset.scenario.nations[each.nation]
    return f"{_counters_text(nation, each.unit, each.counters, place.theater)} in {with_article(place.title)}"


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


def _is_vague(span: Span) -> bool:
    return span.low != span.high


def _doubts(ruleset: Ruleset, tally: Tally, placements: Sequence[Placement]) -> list[str]:
    """Why the tally is undecided, and what would settle it."""
    unsure: dict[str, Place] = {}
    unvalued = False
    for term in tally.terms():
        for each in placements:
            place = ruleset.board.places[each.place]
            if _is_vague(term.weight(each.nation, each.unit, place)):
                unvalued = unvalued or _is_vague(term.weigh(each.unit))
                if not term.region.holds(place)[0]:
                    unsure[place.name] = place
    doubts = [tally.doubt] * bool(tally.doubt)
    if vague := [with_article(name) for name, place in unsure.items() if place.kind != "hex"]:
        areas = joined(vague, most=_MOST_LISTED)
        doubts.append(f"It depends on where in {areas} the units stand: name the hexes.")
    if disputed := [place.title for place in unsure.values() if place.kind == "hex"]:
        hexes = joined(disputed, most=_MOST_LISTED)
        doubts.append(f"Our map's sources dispute a border that decides whether units in {hexes} count.")
    if tally.absent:
        absent = joined(map(with_article, tally.absent), "or", _MOST_LISTED)
        doubts.append(f"Units of {absent}, not on the sheet, might make it up.")
    if unvalued:
        doubts.append("The texts give some of these units no BRP value: a scenario can, under [values].")
    return doubts


def _comparison(ruleset: Ruleset, tally: Tally, have: int, limit: int, too_many: bool) -> str:
    """How a count stands to the limit that it certainly misses."""
    gap = f"{have - limit} too many" if too_many else f"{limit - have} short"
    if not tally.binds:
        return f", which is more than {limit}" if too_many else f", {gap} of {limit}"
    if tally.rule.each == "counter" and ruleset.scenario.at_setup:
        return f"; its At Start forces have {limit} ({gap})"
    return f"; the {'most' if too_many else 'least'} allowed is {limit} ({gap})"


def _subject(nations: Sequence[str]) -> str:
    names = joined(map(with_article, nations), most=_MOST_LISTED) or "the sheet"
    return f"{names[0].upper()}{names[1:]} {'have' if len(nations) > 1 else 'has'}"


def finding_for(
    ruleset: Ruleset, tally: Tally, count: TermCounts, placements: Sequence[Placement], certain: bool
) -> Finding:
    """The finding for a tally that is broken, certainly or perhaps."""
    rule, term, places = tally.rule, tally.amount.term, ruleset.board.places
    weights = [
        (each, term.weight(each.nation, each.unit, places[each.place]))
        for each in placements
        if term and each.nation in term.nations
    ]
    counted = [each for each, weight in weights if (weight.low if certain else weight.high) > 0]
    have, least, most = bounds_of(tally, count, certain)
    too_many = most is not None and have > most
    limit = most if too_many else least
    nations = tuple(dict.fromkeys(each.nation for each in counted)) if too_many else tally.nations
    span, at_most = span_of(tally.amount, count), too_many != certain
    if too_many and term and any(_is_vague(term.weigh(each.unit)) for each, weight in weights if weight.high):
        # A unit without a BRP value leaves no highest total to show.
        have, at_most = span.low, False
    amount = counted_text(ruleset, tally, have // (tally.unit.written_count(1) if tally.unit else 1))
    if _is_vague(span):
        amount = f"{'at most' if at_most else 'at least' if have else 'perhaps'} {amount}"
    has = f"{_subject(nations)} {amount}"

    if tally.to_build:
        said = f"{has} available for this, and must build {(least or 0) - have} to reach {least}."
        counted = []
    elif rule.each == "ship" and tally.unit:
        said = f"The {tally.unit.name} is on the sheet {'twice' if have == 2 else f'{have} times'}."
    elif too_many and rule.each != "hex" and constant_of(tally.most) == NOTHING:
        listed = joined((placement_text(ruleset, each) for each in counted), most=_MOST_LISTED)
        lack = (
            "is not among its At Start forces"
            if ruleset.scenario.at_setup
            else "is not in its pool this turn"
        )
        said = f"{_subject(nations)} {listed}{f', but that unit {lack}' if tally.unit else ''}."
    elif limit is None:
        said = f"{has} {where_text(tally)}."
    elif certain:
        said = f"{has} {where_text(tally)}{_comparison(ruleset, tally, have, limit, too_many)}."
    else:
        said = f"{has} {where_text(tally)}, against a {'limit' if too_many else 'minimum'} of {limit}."

    return Finding(
        rule.id,
        rule.kind,
        rule.cites,
        " ".join([sentence(rule.text), said, *([] if certain else _doubts(ruleset, tally, placements))]),
        nations[0] if len(nations) == 1 else None,
        have,
        least,
        most,
        tuple(sorted({each.line for each in counted if each.line})),
        tuple(dict.fromkeys(each.place for each in counted)),
    )
