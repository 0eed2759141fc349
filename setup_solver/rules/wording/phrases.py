"""Lists, amounts and places, as parts of a sentence."""

from __future__ import annotations

from collections.abc import Iterable

from setup_solver.game.names import with_article
from setup_solver.game.rule import Selection
from setup_solver.game.units import unit_types

MOST_LISTED = 6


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
    kind, ending = unit_types().get(kinds), "" if number == 1 else "s"
    if chosen.measure == "brps":
        return f"{number} BRP{ending} of {kinds + ' ' if kinds else ''}units"
    if kind and kind.by_number:
        return f"{number} {kinds}"
    if kind and kind.plural:
        return f"{number} {kind.plural if ending else kinds}"
    if kinds[:1].isdigit() and chosen.measure == "units":
        return f"{number} x {kinds}" if isinstance(number, int) else f"{number} {kinds}"
    if kinds[:1].isdigit():
        return f"{number} factor{ending} of {kinds}"
    return f"{number} {kinds + ' ' if kinds else ''}{chosen.measure[:-1]}{ending}"


def _any_of(names: Iterable[str]) -> str:
    return joined(map(with_article, names), "or")


def places_text(chosen: Selection) -> str:
    """`in Burma or Malaya`, `within 3 hexes of Warsaw`, `outside its own territory`."""
    names = [
        *map(with_article, (*chosen.places, *chosen.areas)),
        *(f"the {each} front" for each in chosen.fronts),
    ]
    names += ["its own territory"] * chosen.own_territory
    parts = [f"outside {joined(names)}" if chosen.outside else f"in {joined(names, 'or')}"] if names else []
    negation = "not " * chosen.outside
    for near in chosen.near:
        hexes = "1 hex" if near.within == 1 else f"{near.within} hexes"
        held = f" (where held by {joined(near.controlled_by, 'or')})" if near.controlled_by else ""
        parts.append(f"{negation}within {hexes} of {_any_of(near.places)}{held}")
    for border in chosen.border:
        parts.append(f"{negation}on the border of {_any_of(border.of)} with {_any_of(border.facing)}")
    limits = [f"held by {joined(chosen.controlled_by, 'or')}"] * bool(chosen.controlled_by)
    limits += [f"{joined(chosen.except_places)} aside"] * bool(chosen.except_places)
    limits += [f"{joined(chosen.except_terrain)} hexes aside"] * bool(chosen.except_terrain)
    theater = f"in the {chosen.theater} theater" if chosen.theater else ""
    terrain = f"in {joined(chosen.terrain, 'or')} hexes" if chosen.terrain else ""
    text = " ".join(filter(None, [terrain, theater, (" and " if chosen.outside else " or ").join(parts)]))
    return ", ".join(filter(None, [text, *limits])) or "on the board"
