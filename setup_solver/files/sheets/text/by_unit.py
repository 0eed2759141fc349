"""Reads a line that goes by units: `AAF: Rome (5), Naples (2)`, `4-6 in Essen, 3-3 in Kiel`."""

from __future__ import annotations

import re

from setup_solver.files.place_names import PlaceFinder
from setup_solver.files.prose import is_prose
from setup_solver.files.units.lists import split_list
from setup_solver.files.units.ship_names import is_ship_name
from setup_solver.files.units.words import find_type, mentions_units
from setup_solver.game.units import AIRBASE

_ONE_COUNTER = re.compile(r"(?:an? )?\d[-ox]\d(?:'?s)?(?: [a-z.]+)?", re.IGNORECASE)
_NUMBER = re.compile(r"\(?x? ?(\d+) ?x?\)?")
_COUNT_AFTER = re.compile(r"(.+?) ?(?:\(x?(\d+)\)| x ?(\d+)| (\d+))")
_IN = re.compile(r" (?:in|at|@)$", re.IGNORECASE)
_MOST_WORDS = 4


def units_by_place(kind: str, text: str, places: PlaceFinder) -> list[tuple[str, str]]:
    """Each place with its units, or nothing unless all of the text is clear.

    `kind` is the label before the colon, if it names a unit: a place alone then gets one of those.
    """
    kind = kind if find_type(kind) or _ONE_COUNTER.fullmatch(kind) else ""
    found, waiting = list[tuple[str, str]](), list[str]()
    each = kind.rstrip("'s") if _ONE_COUNTER.fullmatch(kind) or find_type(kind) == AIRBASE.type else ""
    for item in filter(None, (piece.strip(" .") for piece in split_list(text))):
        counted = _COUNT_AFTER.fullmatch(item)
        if is_ship_name(item) or (split := _split(item, places)) is None:
            if counted and (each or kind) and not waiting and _is_place(counted[1], places):
                found.append((counted[1], f"{counted[counted.lastindex or 0]} x {each or kind}"))
            else:
                waiting.append(item)
            continue
        units, place = split
        if number := _NUMBER.fullmatch(units):
            units = f"{number[1]} x {kind}" if kind else ""
        elif units:
            each = units if _ONE_COUNTER.fullmatch(units) and not waiting else ""
        elif not waiting:
            units = each
        if not units or not all(map(_is_unit, (*waiting, units))):
            return []
        found.append((place, ", ".join([*waiting, units])))
        waiting = []
    return [] if waiting else found


def _is_unit(text: str) -> bool:
    return bool(mentions_units(text) or find_type(text) or is_ship_name(text)) and not is_prose(text)


def _is_place(text: str, places: PlaceFinder) -> bool:
    """Ships and counts are written like hexes."""
    return bool(places.find(text)) and not re.fullmatch(r"(?i)(?:DD|x) ?[\d-]+|BB\d", text)


def _split(item: str, places: PlaceFinder) -> tuple[str, str] | None:
    """The words before the place with which an entry ends, and that place."""
    words = item.split()
    for at in range(max(0, len(words) - _MOST_WORDS), len(words)):
        if not words[at][0].isdigit() and _is_place(place := " ".join(words[at:]), places):
            units = " ".join(words[:at])
            is_said = bool(_IN.search(units)) or words[at].lower() in ("in", "at")
            # In `BB3 Malaya`, the name is the ship's.
            return None if is_ship_name(place) and not is_said else (_IN.sub("", units), place)
    return None
