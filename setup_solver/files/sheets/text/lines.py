"""Strips a text sheet of what mail programs and forums add: quoting, bullets, markup and comments."""

from __future__ import annotations

import re

from setup_solver.files.sheets.raw import Draft, Line
from setup_solver.files.typography import QUOTED, split_outside_quotes

_QUOTING = re.compile(r"(?:[\s\u200b]*+[>|])*+")
_BULLETS = re.compile(r"(?:(?:[•·‣◦▪▫■●○►→\uf0b7]|\[\*\]|[-–—*+](?!\d)|(?:\d{1,3}[.)]|o)(?=\s))\s*)*+")
_MARKUP = re.compile(
    rf"({QUOTED})|\*\*|__|`|\[/?(?:b|i|u|code|list|quote|color|size)(?:=[^\]]{{0,60}})?\]", re.IGNORECASE
)
_COMMENT = r"#|(?<!\S)//"


def read_lines(text: str, draft: Draft) -> None:
    for number, whole in enumerate(text.split("\n"), 1):
        unquoted = _QUOTING.sub("", whole, count=1)
        content = unquoted.lstrip()
        indent = len(unquoted[: len(unquoted) - len(content)].expandtabs(4))
        if draft.take_directive(content, number):
            continue
        content = _MARKUP.sub(r"\1", content).strip()
        bare = _BULLETS.sub("", content, count=1)
        hashed = bare.startswith("#")
        kept = next(split_outside_quotes(bare.lstrip("# ") if hashed else bare, _COMMENT)).strip()
        # Rules and underlines have no letters or digits.
        if any(map(str.isalnum, kept)) and (hashed or not draft.take_directive(kept, number)):
            bullet = len(content) - len(bare)
            draft.lines.append(Line(number, kept, indent + bullet, bullet > 0, hashed))
