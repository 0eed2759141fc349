"""Reads a list of units as players type it: `two 2-3 inf, 3-5 armor x2, 5 AAF, CA4, Hood`."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from setup_solver.files.nation_names import nationality
from setup_solver.files.prose import VAGUE_UNITS
from setup_solver.files.typography import (
    is_slip_for,
    plain,
    quote,
    shown,
    split_outside_brackets,
    split_outside_quotes,
    take_quoted,
)
from setup_solver.files.units.counter_mix import CounterMix
from setup_solver.files.units.dates import refuse_date
from setup_solver.files.units.ship_names import Fleet
from setup_solver.files.units.shorthand import spelt_out
from setup_solver.files.units.words import NUMBER_WORD, find_type, mentions_units, read_count, within_limit
from setup_solver.game.errors import InputError, Problem, nearest
from setup_solver.game.nations import Nation
from setup_solver.game.units import AIRBASE, Unit, unit_types

# Looking for the nearest spelling is slow, so a list of faults ends here.
MOST_PROBLEMS = 100
_LONGEST_ENTRY = 200

_SEPARATOR = r"[,;+&\n，；•·|]|\s/\s|\bw/|\b(?:and|plus|with|on(?= (?:an? |the )?(?:AB|air ?base)\b))\b"
_WIDE_GAP = r"\t\s*| {2}\s*"
# Shorthand is often strung together, as in `2x3x3 4o6 5AF AB`. Each word must be a whole entry.
_WHOLE_WORD = re.compile(r"(?![BPC][BCV]L?\d)(?:\d+[a-z*-]\S*(?<!x)|[a-z]+\d+|AB)", re.IGNORECASE)
_NUMBERING = re.compile(r" ?# ?\d+$")
_NOTHING = re.compile(
    r"[-. ]*|(?:none|nothing|nil|empty|no (?:units|air|ground|armou?r|infantry|ships))\.?", re.IGNORECASE
)
_FACTORS = re.compile(r"(?<![\d.-])(\d{1,4})(?: ?- ?|(m))(\d{1,4})(?:'?s\b)?(?![\d-])", re.IGNORECASE)
_COUNT_BEFORE = re.compile(
    rf"(?:x ?)?(\d++(?:\.\d++)?+(?! ?- ?\d|m\d)|{NUMBER_WORD}|an?(?= ))(?: ?[x*]| of\b)? ?", re.IGNORECASE
)
_ARTICLE = re.compile(r"^(?:the|my) ", re.IGNORECASE)
# The dash in `4 - 2-3 infantry` and in `CA-4` only parts the number from the unit.
_PARTING_DASH = re.compile(r"^(\d+) - (?=\d-\d)|^(CA|DD)-(?=\d+$)", re.IGNORECASE)
_COUNT_AFTER = re.compile(rf"(?:(?<![a-z])x|\*) ?(\d+|{NUMBER_WORD})$| (\d+) ?x$", re.IGNORECASE)
_LAST_NUMBER = re.compile(
    rf"(?:x|[:=] ?)?(\d+(?:\.\d+)?|\b{NUMBER_WORD})( factors?| units?)?$", re.IGNORECASE
)
_SHIP_TYPE = re.compile(
    r"\b(CVL|CV|BB|BC|PB|(?:pocket )?battleship|battle ?cruiser|light carrier)(?:[ -]?(\d))?(?:'?s)?\b",
    re.IGNORECASE,
)
_PLURAL = re.compile(r"(?:^\D*(?<![Nn]a)(?<!tran)|\d'?)s\.?$")
_COUNTED_CLASS = re.compile(r"\w+ (?:BB|BC|PB|CV)", re.IGNORECASE)
_FILLER = re.compile(r"\b(?:(?:unit|counter|factor)s?|of)\b", re.IGNORECASE)


class _Entry(NamedTuple):
    """One kind of unit, as a list gives it."""

    unit: Unit
    # The number that the entry itself gives, if any, and whether that counts factors.
    number: int | None
    in_factors: bool = False


class _UnknownWordsError(Exception):
    """An entry names no unit. The nearest spelling is looked for only if a user will see it."""

    def __init__(self, words: str) -> None:
        self.words = words[:_LONGEST_ENTRY]


def read_units(text: str, nation: Nation, theater: str, known: Iterable[Unit] = ()) -> list[tuple[Unit, int]]:
    """Each unit in the list with its count of counters. `known` adds to the nation's counters and ships."""
    return UnitReader(nation, known).read(text, theater)


def split_list(text: str) -> list[str]:
    """The entries of a list of units. The last is blank if the list ends in a comma."""
    return split_outside_brackets(text, _SEPARATOR)


def with_ship_name(unit: str, name: str) -> str:
    """A unit and the name beside it as one entry. The name of anything but a ship is only a remark."""
    return f"{unit} {quote(name)}" if name and (not unit or _SHIP_TYPE.fullmatch(unit)) else unit


class UnitReader:
    """Reads one nation's units. `complete` says that `known` holds every counter that it has."""

    def __init__(self, nation: Nation, known: Iterable[Unit] = (), *, complete: bool = False) -> None:
        known = tuple(known)
        self.nation = nation
        self._mix = CounterMix(nation, known, complete)
        self.fleet = Fleet(nation, known)
        self._entries: dict[tuple[str, str], _Entry] = {}

    def read(self, text: str, theater: str) -> list[tuple[Unit, int]]:
        units, problems = list[tuple[Unit, int]](), list[Problem]()
        for item in split_outside_quotes(text, _SEPARATOR):
            try:
                units += self._read_item(item.strip(), theater)
            except InputError as error:
                problems += error.problems
                if len(problems) >= MOST_PROBLEMS:
                    break
        if problems:
            raise InputError(*problems)
        return [(unit, count) for unit, count in units if count]

    def read_row(self, text: str, count: int, theater: str) -> list[tuple[Unit, int]]:
        """A unit whose count stands apart, in a column or a JSON key. Light ships go by factors."""
        entry = self._entry(text.strip(" ,;"), theater)
        if entry.number is None:
            counters = _counters(entry._replace(number=count), f"{text} x {count}")
        elif 1 in (each := _counters(entry, text), count) or count == 0:
            counters = each * count
        else:
            raise InputError(
                f"{shown(text)} has a count of its own beside the count of {count}. Give only one."
            )
        return [(self.fleet.meet(entry.unit), counters)] if counters else []

    def single(self, text: str, theater: str) -> Unit | None:
        """The unit, if the text reads as exactly one entry."""
        try:
            return self._entry(text.strip(), theater, explain=False).unit
        except InputError:
            return None

    def is_counted(self, text: str, theater: str) -> bool:
        """Whether the text is one entry with a number of its own."""
        return (
            self.single(text, theater) is not None and self._entry(text.strip(), theater).number is not None
        )

    def _read_item(self, item: str, theater: str) -> Iterator[tuple[Unit, int]]:
        if _NOTHING.fullmatch(plain(item)):
            return
        try:
            entries = [self._entry(item, theater)]
        except InputError as error:
            # Units set out in columns have only tabs or wide gaps between them.
            parts = list(split_outside_quotes(item, _WIDE_GAP))
            if len(parts) == 1:
                parts = re.split(r"[ /]", item[: 2 * _LONGEST_ENTRY].strip("()[] "))
                if (
                    len(parts) == 1
                    or len(item) > _LONGEST_ENTRY
                    or not all(map(_WHOLE_WORD.fullmatch, parts))
                ):
                    raise
            try:
                entries = [self._entry(part, theater, explain=False) for part in parts]
            except InputError:
                raise error from None
        is_name = entries[0].unit.name or item.casefold() == self.nation.label(entries[0].unit).casefold()
        if entries[0].number is None and not is_name and _PLURAL.search(item):
            raise InputError(f"{shown(item)} does not say how many.")
        for entry in entries:
            yield self.fleet.meet(entry.unit), _counters(entry, item)

    def _entry(self, item: str, theater: str, *, explain: bool = True) -> _Entry:
        try:
            entry = self._entries.get((item, theater)) or self._parse(item, theater)
        except _UnknownWordsError as unknown:
            raise self._unknown(item, unknown.words) if explain else InputError() from None
        # What a new ship's name means depends on the ships met so far.
        if not entry.unit.name or self.fleet.knows(entry.unit):
            self._entries[item, theater] = entry
        return entry

    def _parse(self, item: str, theater: str) -> _Entry:
        text, name = take_quoted(item)
        text = plain(re.sub(r"[()\[\]]", " ", text)).rstrip(". ")
        if len(text) > _LONGEST_ENTRY:
            raise _UnknownWordsError("")
        if name is None and (own := self.nation.own_counter(text)):
            return _Entry(own, None)
        refuse_date(item)
        # `airbase #1` is one airbase, but `AAF #5` could be five.
        if (unnumbered := _NUMBERING.sub("", text)) != text and find_type(unnumbered) == AIRBASE.type:
            text = unnumbered
        text, count = _PARTING_DASH.sub(r"\1\2 ", spelt_out(_ARTICLE.sub("", text), theater)), None
        if found := _COUNT_BEFORE.match(text):
            count, text = _count(found[1]), text[found.end() :]
        elif found := _COUNT_AFTER.search(text):
            count, text = _count(found[1] or found[2]), text[: found.start()].strip()
        if name is None and (own := self.nation.own_counter(text)):
            return _Entry(own, count)
        if ship := self._ship(text, name):
            if ship.name and (count or 1) > 1 and _COUNTED_CLASS.match(item):
                raise InputError(f"{shown(item)} counts several ships and names one. Give only their names.")
            return _Entry(ship, count)
        if name is not None:
            raise _UnknownWordsError(name)
        return self._counter(item, text, count, theater)

    def _ship(self, text: str, name: str | None) -> Unit | None:
        found = _SHIP_TYPE.search(text)
        if found is None:
            if name is not None:
                return None if text else self.fleet.find(name, quoted=True)
            return None if find_type(text) else self.fleet.find(text)
        rest = f"{text[: found.start()]} {text[found.end() :]}".strip(" -:")
        if name is not None and rest:
            return None
        kind, factor = find_type(found[1]) or "", int(found[2]) if found[2] else None
        return self.fleet.ship(kind, factor, name or rest, quoted=name is not None)

    def _counter(self, item: str, text: str, count: int | None, theater: str) -> _Entry:
        """Anything but a capital ship or a carrier."""
        factors = _FACTORS.search(text)
        words = _FACTORS.sub(" ", text, count=1).strip()
        number, says_factors = None, "factor" in words.lower()
        if found := _LAST_NUMBER.search(words):
            number, words = _count(found[1]), words[: found.start()]
        words = self._without_nationality(_FILLER.sub(" ", words).strip(" ."))
        if number is not None:
            words = re.sub(r"(?i)(?:^| )x$| ?\*$", "", words)
        kind = None if re.search(r"[?#\d]|^-|-$", words) else find_type(words)
        if kind is None and (words or not factors):
            raise _UnknownWordsError(words)
        unit = self._unit(item, kind, factors, theater)
        if number is not None and count is not None and not unit.info.in_factors:
            raise InputError(f"{shown(item)} has two counts. Give one, or put a comma between units.")
        if number is not None:
            count = within_limit(number * (1 if count is None else count))
        if says_factors and unit.factor > 1 and not unit.info.in_factors:
            raise InputError(f"{shown(item)} counts factors. Give the number of counters.")
        whole_ships = "cruiser" in words.lower() and not says_factors
        if unit.info.in_factors and not whole_ships and number and number % unit.factor:
            raise _split_cruiser(item)
        return _Entry(unit, count, unit.info.in_factors and not whole_ships)

    def _unit(self, item: str, kind: str | None, factors: re.Match[str] | None, theater: str) -> Unit:
        if factors:
            factor, movement = int(factors[1]), int(factors[3])
            kind = kind or ("airborne" if factors[2] else None)
            if kind is None:
                return self._mix.by_factors(factor, movement, theater)
            return self._mix.with_type(kind, factor, movement, theater)
        if kind and (size := unit_types()[kind].factor):
            return Unit(kind, size)
        return self._mix.only(kind or "infantry", item, theater)

    def _without_nationality(self, words: str) -> str:
        """`Indian infantry` is infantry, but only in India's list."""
        parts = words.split()
        for size in (2, 1):
            owner, rest = nationality(" ".join(parts[:size])), " ".join(parts[size:])
            if owner and (not rest or find_type(rest)):
                if owner.name != self.nation.name:
                    raise InputError(
                        f"{shown(words)} stands in the list of {self.nation.name}. "
                        f"Units of {owner.name} go under its own name."
                    )
                return rest
        return words

    def _unknown(self, item: str, words: str) -> InputError:
        message = f"Unknown unit {shown(item)}."
        if "#" in item:
            return InputError(f"{message} Before a number, # does not start a comment.")
        if VAGUE_UNITS.search(item) or re.search(r'(?i)^(?:ditto|same|")$|\b(?:fleet|navy)\b', item):
            return InputError(f"{shown(item)} does not say which units. List them.")
        if any(find_type(word) for word in words.split()) or _FACTORS.search(words):
            return InputError(f"{message} Put a comma between units, and a remark after #.")
        options = (
            *unit_types(),
            "cruiser",
            "destroyer",
            *self.fleet.by_name,
            *dict(self.nation.own_counters),
        )
        suggestion = nearest(words, options) or nearest(words.partition(" ")[0], options)
        if words.istitle() and words == item and not (suggestion and is_slip_for(words, suggestion)):
            suggestion = None
            message += f' A ship that the rules do not name needs its type, as in "BB4 {item}".'
        elif not suggestion and mentions_units(item.rpartition(" ")[0]):
            message += " Put a comma between units, and a remark after #."
        return InputError(Problem(message, suggestion=suggestion))


def _count(text: str) -> int:
    count = read_count(text)
    if count is None:
        raise InputError(f"The count {shown(text)} is not a whole number.")
    return count


def _counters(entry: _Entry, item: str) -> int:
    count = 1 if entry.number is None else entry.number
    if not entry.in_factors:
        within_limit(entry.unit.written_count(count))
        return count
    if count % entry.unit.factor:
        raise _split_cruiser(item)
    return count // entry.unit.factor


def _split_cruiser(item: str) -> InputError:
    return InputError(
        f"{shown(item)} is an odd number of cruiser factors. "
        "A cruiser is two factors and cannot be split: one is CA2, and two are CA4."
    )
