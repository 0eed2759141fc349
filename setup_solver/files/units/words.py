"""What players call the unit types, and how they write a count."""

from __future__ import annotations

import re
from functools import cache, lru_cache

from setup_solver.files.typography import Slips, plain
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
    "airbase": "air base, AB, airfield",
    "AAF": "air, army air, AF",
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

# Factors that are no date, time, range or telephone number; players' shorthand; and ships by their type.
_UNIT_LIKE = re.compile(
    r"(?<![\d/-])(?<!\d[.:])(?<!turn )(?<!turns )(?<!page )(?<!pages )"
    r"(?<!section )(?<!rule )(?<!rules )(?:(?<![a-z])|(?<=x))"
    r"[1-6](?: ?- ?|[ox])[2-6]"
    r"(?!\d|[-/.:]\d| ?(?:[ap]\.?m|days?|weeks?|months?|years?|hours?|minutes?|turns?|times|players|odds)\b"
    r"| (?:jan|feb|apr|jun|jul|aug|sep|oct|nov|dec|march\b|(?-i:May\b))"
    r"| (?-i:[A-Z][a-z]+) (?:st|street|rd|road|ave|avenue|lane)\b)"
    r"|\b(?:\d*+x?(?:CA\d\d?|DD\d\d?|[BP][BC]\d|CVL?\d|1m3|1r)s?"
    r"|(?:TF|task force)[ #-]?\d\d?)\b",
    re.IGNORECASE,
)
_COUNT = rf"(?:(?<![\d.:/+-])\d{{1,3}}+(?: ?[x*])?|\b{NUMBER_WORD}|\b(?:an?|another)\b)"
_COUNTED_WORDS = re.compile(
    rf"(?:\d-\d|{_COUNT}|:)(?= ?(?:(?:more|extra|other|spare) )?([a-z]++)( [a-z]++)?(.{{0,8}}))",
    re.IGNORECASE,
)
_WORD_AND_COUNT = re.compile(r"\b([a-z]++) ?(?:[x:=(] ?)?\d{1,3}\)?(?= ?(?:[,;]|$))", re.IGNORECASE)
_ENDS_ENTRY = re.compile(r"\.? ?(?:[,;+&(\d]|$|x ?\d|(?:and|units?|factors?|in|at|to)\b)", re.IGNORECASE)
# These name a unit only where a number comes before them and the entry ends after them.
_EVERYDAY = re.compile(r"air|arms?|reps?|subs?|paras?|strats?|transports?|marine|mech|ca|ab|af|sb|bc")
_WORD = re.compile(r"[^\W\d_]++")
UNDER_CONSTRUCTION = re.compile(
    r"\b(?:(?:under|in) construction|(?:still )?building|being built|not (?:yet )?launched|unlaunched"
    r"|laid down|(?:(?:in|on) (?:the )?)?(?:ship ?yards?|slipways?)|on the (?:slips?|stocks|ways)|u/c)\b",
    re.IGNORECASE,
)


@cache
def _types_by_word() -> dict[str, str]:
    names = [(name, name) for name in unit_types()]
    names += [(word, name) for name, words in _OTHER_NAMES.items() for word in words.split(", ")]
    names += [
        (form, kind.name)
        for kind in unit_types().values()
        for word, name in names
        if name == kind.face
        for side in ("inverted", "inv", "face down")
        for form in (f"{side} {word}", f"{word} {side}")
    ]
    return {fold(word) + ending: name for ending in ("s", "") for word, name in names}


def find_type(words: str) -> str | None:
    """The unit type with this name, plural or abbreviation."""
    return _types_by_word().get(fold(words))


@cache
def _type_slips() -> Slips:
    return Slips(name for name in ("armour", *unit_types()) if len(name) > 4 and name.isalpha())


# Several readers in turn ask this of the same line.
@lru_cache(maxsize=16)
def mentions_units(text: str) -> bool:
    """Whether text that would otherwise be skipped as a title or a remark seems to count units."""
    text = plain(text)
    if _UNIT_LIKE.search(text):
        return True
    for found in _COUNTED_WORDS.finditer(text):
        if _is_counted_unit(found[0], found[1].lower(), found[2] or "", found[3]):
            return True
    return any(_is_telling(word.lower()) for word in _WORD_AND_COUNT.findall(text))


@lru_cache(maxsize=4096)
def _is_telling(word: str) -> bool:
    # "at" is a word far more often than it is an air transport.
    return word not in ("at", "ats") and not _EVERYDAY.fullmatch(word) and find_type(word) is not None


def _is_counted_unit(count: str, word: str, second: str, rest: str) -> bool:
    ends = bool(_ENDS_ENTRY.match(second + rest))
    if second and find_type(word + second) and (count != ":" or _ENDS_ENTRY.match(rest)):
        return True
    if count == ":":
        return ends and word != "at" and find_type(word) is not None
    if _is_telling(word):
        return True
    if not ends or count.lower() in ("a", "an") or word == "at":
        return False
    return bool(find_type(word) or _type_slips().meant(word) or word in ("aff", "afa", "aafs", "ifn"))


def names_unit_type(text: str) -> bool:
    """Whether the text has a word such as `armor` or `AAF`, with or without a count."""
    return any(map(_is_telling, _WORD.findall(text.lower())))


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
