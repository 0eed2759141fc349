"""What players call the unit types, and how they write a count."""

from __future__ import annotations

import re
from functools import cache

from setup_solver.files.typography import plain
from setup_solver.game.errors import InputError, fold
from setup_solver.game.units import unit_types

MOST_COUNTERS = 9_999

_OTHER_NAMES = {
    "armor": "arm, armr, armour, armored, armoured, tank, panzer, pz",
    "infantry": "inf, infantries, mech, mech inf, mech infantry, mechanized, mechanised, mechanized inf, "
    "mechanized infantry, mechanised infantry",
    "replacement": "rep, repl, rpl",
    "airborne": "abn, para, paratroop, paratrooper, parachute",
    "commando": "cdo",
    "airbase": "air base",
    "AAF": "air, army air",
    "NAS": "naval air, naval air squadron",
    "air transport": "AT, air trans",
    "strategic bomber": "SB, bomber, strat, strat bomber",
    "CA": "cruiser",
    "DD": "destroyer",
    "submarine": "sub, U-boat",
    "BB": "battleship",
    "BC": "battlecruiser",
    "PB": "pocket battleship",
    "CVL": "light carrier",
}
_SMALL_NUMBERS = re.findall(
    r"\w+",
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen",
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_NUMBERS = (
    {word: value for value, word in enumerate(_SMALL_NUMBERS)}
    | {
        tens + (_SMALL_NUMBERS[ones] if ones else ""): 20 + 10 * index + ones
        for index, tens in enumerate(_TENS)
        for ones in range(10)
    }
    | {"a": 1, "an": 1}
)
NUMBER_WORD = (
    rf"(?:(?:{'|'.join(_TENS)})(?:[ -]?(?:{'|'.join(_SMALL_NUMBERS[1:10])}))?|{'|'.join(_SMALL_NUMBERS)})\b"
)
# `2.0` is two, but `2.000` may be two thousand.
_WHOLE_NUMBER = re.compile(r"([0-9]+)(?:[.,]00?)?")
_SCIENTIFIC = re.compile(r"[0-9](?:[.,][0-9]{1,9})?[eE]\+?0?[0-9]")

_UNIT_LIKE = re.compile(
    r"(?:^|[:,;]|\dx|\bx) ?(?:\d{1,4} )?[1-6] ?- ?[1-6]s?(?: ?[,;x]|$)"
    r"|\b(?:CA\d|DD\d|[BP]B\d |BC\d|CVL?\d|1m3)",
    re.IGNORECASE,
)
_COUNTED_WORD = re.compile(
    rf"\d-\d ([a-z]++)|(?:(?<!\d)\d\d?(?: ?x)?|\b{NUMBER_WORD}|:) ?([a-z]++(?: [a-z]++)??)"
    r"(?=\.? ?(?:[,;+&(\d]|$|x ?\d|(?:and|units?|factors?)\b))",
    re.IGNORECASE,
)


@cache
def _types_by_word() -> dict[str, str]:
    names = [(name, name) for name in unit_types()]
    names += [(word, name) for name, words in _OTHER_NAMES.items() for word in words.split(", ")]
    return {fold(word) + ending: name for ending in ("s", "") for word, name in names}


def find_type(words: str) -> str | None:
    """The unit type with this name, plural or abbreviation."""
    return _types_by_word().get(fold(words))


def mentions_units(text: str) -> bool:
    """Whether text that would otherwise be skipped as a title or a remark seems to list units."""
    text = plain(text)
    if _UNIT_LIKE.search(text):
        return True
    # "at" is a word far more often than it is an air transport.
    words = map("".join, _COUNTED_WORD.findall(text))
    return any(word.lower() != "at" and find_type(word) for word in words)


def read_count(text: str) -> int | None:
    """A count in digits or words; None if the text is neither."""
    if _SCIENTIFIC.fullmatch(text):
        text = str(float(text.replace(",", ".")))
    digits = _WHOLE_NUMBER.fullmatch(text)
    if digits is None:
        return _NUMBERS.get(fold(text)) if text[:1].isalpha() else None
    # Nine digits are over the limit already, and Python refuses to convert thousands of them.
    return within_limit(int(digits[1].lstrip("0")[:9] or 0))


def within_limit(count: int) -> int:
    if count > MOST_COUNTERS:
        raise InputError(f"A count may not be above {MOST_COUNTERS:,}.")
    return count
