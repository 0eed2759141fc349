"""Reads one entry of a list with whatever is said about it: `2 x 3-3 (6 BRPs)`, `airbase (5 AAF)`."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from setup_solver.files.nation_names import forces_named, nationality
from setup_solver.files.place_names import Located
from setup_solver.files.prose import VAGUE_UNITS, WITHDRAWN, is_prose, is_value
from setup_solver.files.sheets.destinations import OFF_BOARD, Destinations
from setup_solver.files.typography import bracketed, shown, split_outside_quotes
from setup_solver.files.units.lists import UnitReader, split_list
from setup_solver.files.units.ship_names import ships_named
from setup_solver.files.units.words import UNDER_CONSTRUCTION, find_type, mentions_units, read_count
from setup_solver.game.errors import InputError
from setup_solver.game.nations import find_nation
from setup_solver.game.units import AIRBASE, Unit

Counts = list[tuple[Unit, int]]

_TAIL = r"\s(?:[-–—]{1,2}|=|<-+)\s|(?<=\w\w)[.!](?=\s+(?-i:[A-Z]))"
_SOME_INVERTED = re.compile(r"(\w+) (?:of (?:them|which) )?(?:are |is )?inverted", re.IGNORECASE)
# An aside with one of these changes how many units there are, or whether they are there at all.
_WEIGHTY = re.compile(
    r"\b(?:each|both|of them|twice|times|invert\w*|delayed|arriv\w+|not (?:yet|built|placed)|un-?built"
    r"|lost|sunk|eliminated|to be built|if launched|instead|or|maybe|launch\w*|due|used|spent|flown"
    r"|flipped|damaged|spare|(?:spring|summer|fall|winter) '?\d+"
    r"|off[- ]?(?:board|map)|cancel\w*|delete\w*"
    r"|next turn|turn [2-9]|later|also (?:in|at)|sorry|oops|I mean|rather)\b",
    re.IGNORECASE,
)
_FORMATION = re.compile(r"[a-z .]{0,30}(?:fleet|squadron|flotilla)", re.IGNORECASE)
_HOW_MANY = re.compile(
    r"(?:[2-9]|\d\d)(?: (?:units?|counters?|ships|of these))?|(?:a )?(?:pair|couple|few|several|all)",
    re.IGNORECASE,
)
# Markers that no setup rule counts.
_MARKER = re.compile(
    r"(?:an? |one |\d ?x? ?)?(?:fort(?:ress|ification)?|IC|railhead|bridgehead|BH"
    r"|(?:synthetic )?oil(?: plant)?)s?\.?",
    re.IGNORECASE,
)
_CLASS_AND_NAMES = re.compile(
    r"(?:(\w+?) ?x? )?((?:BB|BC|PB|CVL?)\d?)'?s? ?[(\[]([^()]*)[)\]]", re.IGNORECASE
)
_MOST_ASIDES = 8


@dataclass(slots=True)
class Reading:
    units: Counts = field(default_factory=list)
    unbuilt: bool = False
    remarks: list[str] = field(default_factory=list)


def _may_count(aside: str, unit: Unit) -> bool:
    """Whether words after an entry without a count may be meant as its count."""
    by_factors = unit.info.in_factors or unit.branch == "air"
    return not unit.name and bool(_HOW_MANY.fullmatch(aside) or (by_factors and "factors" in aside))


class EntryReader:
    """Reads entries for one nation in one place. `place` is None where that is unknown or off the board."""

    def __init__(self, reader: UnitReader, theater: str, place: Located | None, places: Destinations) -> None:
        self._reader, self._theater, self._place, self._places = reader, theater, place, places

    def read(self, text: str, count: int | None) -> Reading:
        text = text.strip()
        unquoted = (
            " ".join(split_outside_quotes(text, "\n")) if '"' not in text else re.sub(r'".*"', "", text)
        )
        if is_value(text) or _MARKER.fullmatch(text):
            return Reading(remarks=[text])
        if UNDER_CONSTRUCTION.search(unquoted) and self._is_one_ship(unquoted):
            return Reading(remarks=[text])
        if count in (None, 1) and (ships := self._class_and_names(text)):
            return Reading(ships)
        core, asides = self._apart(text)
        if core and not (asides and _FORMATION.fullmatch(core) and mentions_units(asides[0])):
            units = self._units(core, count)
        elif asides and mentions_units(asides[0]):
            units, asides = self._units(asides[0], count), asides[1:]
        else:
            units = []
        reading = Reading(units)
        for aside in asides:
            self._heed(aside, reading, is_bare=not self._reader.is_counted(core, self._theater))
        return reading

    def is_remark(self, text: str) -> bool:
        """Whether an entry that cannot be read is only the rest of a sentence."""
        return is_prose(text) and not self._is_weighty(text) and not re.search(r"\d", text)

    def _class_and_names(self, text: str) -> Counts:
        """The ships in `2 BCs (Scharnhorst, Gneisenau)`."""
        found = _CLASS_AND_NAMES.fullmatch(text)
        names = split_list(found[3]) if found else []
        if found is None or len(names) < 2:
            return []
        ships = [self._reader.single(f"{found[2]} {name}", self._theater) for name in names]
        if not all(ship and self._reader.fleet.knows(ship) for ship in ships):
            return []
        if found[1] and read_count(found[1].lower()) != len(ships):
            raise InputError(f"{shown(text)} counts {found[1]} ships and names {len(ships)}.")
        return [(ship, 1) for ship in ships if ship]

    def _is_one_ship(self, text: str) -> bool:
        """`Hood Nelson (building)` must not lose the Hood for want of a comma."""
        core = self._apart(UNDER_CONSTRUCTION.sub("", text).strip(" -–—:"))[0]
        ship = self._reader.single(core, self._theater)
        return ship.branch == "naval" if ship else bool(core) and not self._is_weighty(core)

    def _units(self, text: str, count: int | None) -> Counts:
        if count is None:
            return self._reader.read(text, self._theater)
        return self._reader.read_row(text, count, self._theater)

    def _apart(self, text: str) -> tuple[str, list[str]]:
        """The entry itself and its asides. Brackets may also be part of it: `2-3 (3)`, `Rodney (BB4)`."""
        spans, asides = bracketed(text), list[str]()
        if spans and spans[-1][1] is None:
            raise InputError(f"A bracket is not closed in {shown(text)}.")
        for start, end in reversed(spans[:_MOST_ASIDES]):
            rest = f"{text[:start]} {text[end:]}"
            inner = text[start + 1 : (end or 0) - 1].strip()
            if not self._belongs(inner, rest, text):
                text, asides = rest, [inner, *asides] if inner else asides
        core, *tail = split_outside_quotes(text.strip(), _TAIL)
        whole = self._reader.single(text, self._theater) if tail else None
        if tail and (whole is None or whole.name) and self._reader.single(core, self._theater):
            text, asides = core, [*asides, " ".join(tail).strip()]
        return text.strip(), asides

    def _belongs(self, inner: str, rest: str, text: str) -> bool:
        reader, theater = self._reader, self._theater
        if len(split_list(inner)) > 1:
            return False
        # Another pair of brackets may be an aside.
        for start, end in reversed(bracketed(rest)):
            if reader.single(text, theater) is None:
                text, rest = text.replace(rest[start:end], " ", 1), f"{rest[:start]} {rest[end:]}"
        whole, without = reader.single(text, theater), reader.single(rest, theater)
        if whole is None or not rest.strip():
            return bool(re.fullmatch(r"x ?\d+|\d+ ?x|\d-\d", inner))
        if inner.isdecimal() and reader.is_counted(rest, theater):
            return False
        if whole.name and not reader.fleet.knows(whole) and (without is None or without.name != whole.name):
            return not (without and without.name) and inner[:1].isupper()
        return True

    def _heed(self, aside: str, reading: Reading, *, is_bare: bool) -> None:
        units = reading.units
        inverted = _SOME_INVERTED.fullmatch(aside)
        back = find_type(f"inverted {units[0][0].type}") if len(units) == 1 else None
        if units and OFF_BOARD.fullmatch(aside):
            reading.unbuilt = True
        elif inverted and back and (count := read_count(inverted[1].lower())) and count <= units[0][1]:
            both = (units[0][0], units[0][1] - count), (Unit(back), count)
            reading.units = [each for each in both if each[1]]
        elif is_bare and len(units) == 1 and _may_count(aside, units[0][0]):
            raise InputError(f'{shown(aside)} may be the count of this entry. Put it first, as in "2 x".')
        elif based := self._based_on(units, aside):
            reading.units = units + based
        elif (
            (owner := nationality(aside) or forces_named(aside))
            and owner.name != self._reader.nation.name
            and not self._is_here(aside)
        ):
            raise InputError(
                f"{shown(aside)} stands in the list of {self._reader.nation.name}. "
                f"Units of {owner.name} go under its own name."
            )
        elif self._is_weighty(aside) or UNDER_CONSTRUCTION.search(aside) or self._names_another(aside):
            raise InputError(
                f"{shown(aside)} may change what this entry means. "
                "Write units as entries of their own place, and a remark after #."
            )
        elif not self._is_here(aside):
            reading.remarks.append(f"({aside})")

    def _based_on(self, units: Counts, aside: str) -> Counts:
        """The air in `airbase (5 AAF)` or `Furious (2 NAS)`, and the airbase in `L39 (airbase)`."""
        aside = re.sub(r"(?i)^(?:with|w/|on|at|in)(?: an?| the)? ?| (?:aboard|on board)$", "", aside)
        found = [self._reader.single(item, self._theater) for item in split_list(aside)]
        is_base = len(units) == 1 and (
            units[0] == (AIRBASE, 1) or (units[0][0].matches("carrier") and units[0][1] == 1)
        )
        is_air = all(unit.branch == "air" for unit, _ in units)
        fits = (is_base and all(unit and unit.branch == "air" for unit in found)) or (
            is_air and found == [AIRBASE]
        )
        return self._reader.read(aside, self._theater) if fits else []

    def _is_weighty(self, text: str) -> bool:
        if is_value(text) or text.isdecimal():
            return False
        names_units = mentions_units(text) or ships_named(text) or VAGUE_UNITS.search(text)
        return bool(
            names_units or _WEIGHTY.search(text) or WITHDRAWN.search(text) or self._is_other_unit(text)
        )

    def _is_other_unit(self, text: str) -> bool:
        kinds = (find_type(re.sub(r"(?i)^\s*(?:an?|one) ", "", part)) for part in split_list(text))
        return any(kind not in (None, "armor", "infantry") for kind in kinds)

    def _names_another(self, aside: str) -> bool:
        """Whether the aside is only another place's name."""
        return bool(self._place and self._places.find(aside)) and not (
            self._is_here(aside) or find_nation(aside)
        )

    def _is_here(self, aside: str) -> bool:
        here = self._place
        return bool(here and self._places.find(aside) and self._places.find(f"{here.name}, {aside}") == here)
