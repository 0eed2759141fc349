"""Finds nations in headings and in sentences, however they are spelt."""

from __future__ import annotations

import re
from functools import cache, lru_cache

from setup_solver.files.place_names import LONGEST_PLACE
from setup_solver.files.prose import VALUES
from setup_solver.files.typography import Slips, plain
from setup_solver.files.units.words import mentions_units
from setup_solver.game.errors import fold, nearest
from setup_solver.game.nations import Nation, find_nation, shipped_nations

_LABELLED_NATION = re.compile(r"(?:nation|country|power)\s*:(.*)", re.IGNORECASE)
_HEADING_WORDS = re.compile(
    rf"\([^()]*\)|\[[^\[\]]*\]|'s\b|{VALUES.pattern}|(?<=\W)(?:pacific|europe|asia|east|west)\W*$"
    r"|\b(?:(?:set[- ]?up|deployment|forces|units)(?: for| of)?|the|my|at start|opening|initial|starting"
    r"|player|army|navy|fleet|air force|order of battle|OOB|placements?"
    r"|positions?|dispositions?|continued|cont'?d"
    r"|(?:spring|summer|fall|autumn|winter)(?: '?\d\d\b)?|19[34]\d)\b",
    re.IGNORECASE,
)
_WORD = re.compile(r"[^\W\d_]++(?:\.[^\W\d_])*+")
_FACING = frozenset(
    ("against", "facing", "vs", "versus", "opposite", "near", "toward", "towards", "watching")
)
_FRONT = frozenset(("border", "front", "frontier", "coast", "corridor", "campaign", "attack", "invasion"))
_NICKNAMES = {
    **{"brits": "Britain", "aussies": "Australia", "anzacs": "Australia", "yanks": "United States"},
    **{"soviets": "Russia", "reds": "Russia", "poles": "Poland", "finns": "Finland", "turks": "Turkey"},
}
_SHORT_FORMS = {
    **{"can": "Canada", "cdn": "Canada", "sa": "South Africa", "saf": "South Africa", "ind": "India"},
    **{
        "aus": "Australia",
        "aust": "Australia",
        "aussie": "Australia",
        "anzac": "Australia",
        "nz": "Australia",
    },
    **{"br": "Britain", "brit": "Britain", "fr": "France", "ge": "Germany", "ger": "Germany", "it": "Italy"},
    **{"hun": "Hungary", "rum": "Rumania", "bul": "Bulgaria", "fin": "Finland", "pol": "Poland"},
}
_SHORT_HEADING = re.compile(r"([A-Z][A-Za-z]{1,3})\.?:")
_SERVICES = {
    "Britain": "BEF|RAF|RN|Royal (?:Navy|Air Force)|Home Fleet|Western Desert Force",
    "Germany": "Luftwaffe|Kriegsmarine|Wehrmacht|Afri[ck]a ?[CK]orps|DAK",
    "Italy": "Regia (?:Marina|Aeronautica)",
    "Russia": "Red (?:Army|Air Force)|VVS",
    "Japan": "IJN|IJA|Kwantung Army",
}
_SERVICE = re.compile("|".join(rf"(?P<{name}>{words})\b" for name, words in _SERVICES.items()), re.IGNORECASE)
_FORCES = re.compile(
    r"\b(?:forces?|troops|units|army|corps|divisions?|contingent|detachment|allies|in)\b", re.IGNORECASE
)
# Shorter names are too like ordinary words.
_SHORTEST_SLIP = 5


def loose_heading(text: str) -> str | None:
    """The nation in a heading with other words: `Italy's setup`, `Russia (Anna)`, `Nation: Japan`."""
    if len(text) > LONGEST_PLACE:
        return None
    nation = find_nation(text) or _people(_bare(text).strip(" :"))
    if nation is None and (short := _SHORT_HEADING.fullmatch(text)):
        nation = nationality(short[1])
    return nation.name if nation and not mentions_units(re.sub("[()]", ",", text)) else None


def _bare(text: str) -> str:
    labelled = _LABELLED_NATION.fullmatch(text)
    return labelled[1] if labelled else _HEADING_WORDS.sub("", plain(text))


def nations_named(text: str) -> list[str]:
    """The nations that a sentence speaks of, but for those that it only faces: `the Polish border`."""
    words, found, at = _WORD.findall(text[: 10 * LONGEST_PLACE]), dict[str, None](), 0
    while at < len(words):
        if not _may_begin_name(words[at]):
            at += 1
            continue
        runs = ((size, _people(" ".join(words[at : at + size]))) for size in (3, 2, 1))
        size, nation = next((run for run in runs if run[1] and at + run[0] <= len(words)), (1, None))
        before, after = words[max(0, at - 2) : at], words[at + size : at + size + 1]
        faced = _FACING.intersection(map(str.lower, before)) or _FRONT.intersection(map(str.lower, after))
        # "us" is no nation.
        if nation and not faced and (len(words[at]) > 3 or size > 1 or words[at].isupper()):
            found[nation.name] = None
        at += size
    return list(found)


@lru_cache(maxsize=4096)
def _may_begin_name(word: str) -> bool:
    start = fold(word)
    return _people(word) is not None or any(name.startswith(start) for name in _folded_spellings())


@cache
def _folded_spellings() -> list[str]:
    return [fold(name) for name in _spellings()]


def _people(name: str) -> Nation | None:
    """A nation by its name, or by its people's: `the Italians`, `the Brits`."""
    name = _NICKNAMES.get(name.lower(), name)
    return find_nation(name) or (find_nation(name[:-1]) if name.endswith("ans") else None)


def nationality(text: str) -> Nation | None:
    """The nation in the few words that stand beside a unit: `Indian`, `Can.`, `SA`."""
    return _people(_SHORT_FORMS.get(fold(text), text))


def forces_named(title: str) -> Nation | None:
    """The nation whose forces a title begins with: `BEF`, `British troops in France`."""
    title = re.sub(r"(?i)^(?:the|my) ", "", title[:LONGEST_PLACE])
    if service := _SERVICE.match(title):
        return find_nation(service.lastgroup or "")
    first, _, rest = title.partition(" ")
    nation = _people(first) if len(first) > 3 and _FORCES.search(rest) else None
    # `Poland force` and `Polish front units` say where they will fight.
    is_people = nation and fold(first) != fold(nation.name) and nation.name in nations_named(title)
    return nation if is_people else None


def _spellings() -> list[str]:
    return [name for nation in shipped_nations().values() for name in (nation.name, *nation.aliases)]


@cache
def _slips() -> Slips:
    return Slips(name for name in _spellings() if len(name) >= _SHORTEST_SLIP)


def misspelt_nation(text: str) -> str | None:
    """The nation that a heading would name but for one letter, or the half of China that comes first."""
    word = _bare(text[:LONGEST_PLACE])
    if fold(word) in ("china", "chinese"):
        return nearest_nation(word)
    found = None if find_nation(word) or len(fold(word)) < _SHORTEST_SLIP - 1 else _slips().meant(word)
    return nearest_nation(found) if found else None


def nearest_nation(text: str) -> str | None:
    names, word = _spellings(), fold(text)
    # `China` is half of two names, though it is spelt more like the INA.
    close = next((name for name in names if fold(name.split()[-1]) == word), None) or nearest(text, names)
    found = find_nation(close or "")
    return found.name if found else None
