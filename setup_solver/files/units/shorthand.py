"""Players' shorthand for ground units: `4o6`, `3x3`, `2x3x3` and `1r`."""

from __future__ import annotations

import re

from setup_solver.files.typography import shown
from setup_solver.files.units.words import find_type
from setup_solver.game.errors import InputError
from setup_solver.game.units import EUROPE

_GROUND = re.compile(
    r"(?P<count>\d+ ?[x*] ?|\d+ |[a-z]+ (?:x )?)?"
    r"(?P<factor>[1-6])(?P<mark>o|x| x )(?P<movement>[2-6])(?:'?s)?"
    r"(?: ?(?P<kind>[a-wyz][a-z.]*+))?(?P<after> ?[x*] ?\d+| \d+)?",
    re.IGNORECASE,
)
_REPLACEMENTS = re.compile(
    r"(?:(\d+ ?[x*] ?|\d+ |[a-z]+ )1|(\d+ ?x?))r(?:'?s)?( ?[x*] ?\d+| \d+)?", re.IGNORECASE
)


def spelt_out(text: str, theater: str) -> str:
    """An entry in the usual notation. One that is not in shorthand is left as it is."""
    if found := _REPLACEMENTS.fullmatch(text):
        count = found[1] or ("" if found[2] == "1" else found[2])
        return f"{count} replacement{found[3] or ''}".strip()
    found = _GROUND.fullmatch(text)
    if found is None or (found["kind"] and not find_type(found["kind"])):
        return text
    count, factor, mark, movement, kind, after = (each or "" for each in found.groups())
    # No infantry moves 2 in Europe, so there `3x3x2` is rather two 3x3 than three 3x2.
    if "x" in count.lower() and "x" in mark.lower() and movement == "2" and theater == EUROPE:
        raise InputError(f'{shown(text)} can be read in two ways. Write it as in "2 x 3-3 infantry".')
    kind = kind or ("armor" if mark.lower() == "o" else "infantry")
    return f"{count}{factor}-{movement} {kind} {after.strip()}".strip()
