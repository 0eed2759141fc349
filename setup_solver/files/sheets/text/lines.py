"""Strips a text sheet of what mail programs and forums add: bullets, markup and comments."""

from __future__ import annotations

import re

from setup_solver.files.nation_names import loose_heading
from setup_solver.files.sheets.raw import Draft, Line, was_wrapped
from setup_solver.files.typography import QUOTED, split_outside_quotes
from setup_solver.files.units.words import mentions_units

_QUOTING = re.compile(r"(?:[\s\u200b]*+[>|])*+")
_BULLETS = re.compile(
    r"(?:(?:[•·‣◦▪▫■●○►→§\uf0a7\uf0b7]|\[[*x ]\]|[-–—]>|[-–—*+](?!\d)"
    r"|(?:\(?\d{1,3}[.)]|\(?[a-z]\)|[a-h]\.|[IVX]{1,4}\.|#\d{1,3}[.)]?|o)(?=\s))\s*)*+"
)
_MARKUP = re.compile(
    rf"({QUOTED})|\*\*|__|`|\[/?(?:b|i|u|code|list|color|size)(?:=[^\]]{{0,60}})?\]|(?<!\S)[:;]-?[)D](?!\S)"
    r"|(?<![\w*])[*_](?=[^\W\d])|(?<=[^\W\d]|[:.)])[*_](?=[:,]|\s*$)|(?<=:)[*_](?=\s)|[\u2600-\u26ff\U0001f000-\U0001faff]",
    re.IGNORECASE,
)
_STRUCK = re.compile(
    r"~~(?!~)(.{1,2000}?)~~|(?<![\w~])~(?=\w)([^~]{1,2000}+)(?<=\S)~(?![\w~])|\[(?:s|strike)\](.{1,2000}?)\[/(?:s|strike)\]"
    r"|<(?:s|del|strike)>(.{1,2000}?)</(?:s|del|strike)>|((?:.\u0336)++)",
    re.IGNORECASE,
)
_STRIKE_MARK = re.compile(r"~|\[/?(?:s|strike)\]|</?(?:s|del|strike)>|\u0336", re.IGNORECASE)
# In `airbase #1, 25 AAF` and `TF #2`, the sign only numbers something.
_COMMENT = (
    r"(?!(?<=TF)# ?\d|(?<=TF )# ?\d|(?<=hex )#[A-Z])"
    r"#(?! ?\d+(?:\s*+(?:[,;:(+&]|w/|and\b|with\b))|\d++\s*+(?:$|#))|(?<!\S)//"
)
_DECORATION = re.compile(r"^(?:[*=_-]{3,}+|={2}) *+(?=\w)|(?<=\w) ?(?:[*=_-]{3,}+|={2}) *+$")
_LEADER = re.compile(r"(?<=[\w)]) ?(?:\.{4,}+|…{2,}+) ?(?=\w)")
_MARKDOWN_HEADING = re.compile(r"##+ ")


def read_lines(text: str, draft: Draft) -> None:
    lines = text.split("\n")
    taken = 0
    for number, whole in enumerate(lines, 1):
        if number <= taken or not whole.strip():
            continue
        unquoted = _QUOTING.sub("", whole, count=1)
        content = unquoted.lstrip()
        indent = len(unquoted[: len(unquoted) - len(content)].expandtabs(4))
        if Draft.is_directive(content):
            taken = _end_of_directive(lines, number)
            if draft.take_directive(" ".join([content, *map(str.strip, lines[number:taken])]), number, taken):
                continue
            taken = number
        wrapped = number > 1 and was_wrapped(lines[number - 2], content)
        _read_line(Line(number, content, indent, wrapped=wrapped), draft)


def _end_of_directive(lines: list[str], number: int) -> int:
    """The number of the last line over which a mail program has wrapped a long `set:` or `scenario:`."""
    while number < len(lines) and was_wrapped(above := lines[number - 1], below := lines[number].strip()):
        unfinished = above.rstrip().endswith((",", ":", "="))
        if "#" in above or ":" in below or below.startswith("#") or (loose_heading(below) and not unfinished):
            break
        number += 1
    return number


def _read_line(line: Line, draft: Draft) -> None:
    content = line.text
    if content.strip() == "--":
        draft.lines.append(line._replace(text="--"))
        return
    bullet = len(content) - len(_BULLETS.sub("", content, count=1))
    content = _LEADER.sub(": ", _MARKUP.sub(r"\1", _DECORATION.sub("", content)), count=1).strip()
    bare = _BULLETS.sub("", content, count=1)
    bullet = len(content) - len(bare) and bullet
    line = line._replace(indent=line.indent + bullet, bulleted=bullet > 0)
    hashed = bare.startswith(("#", "//"))
    if hashed:
        is_heading = _MARKDOWN_HEADING.match(bare) and not mentions_units(bare)
        bare = bare.lstrip("#/ ")
        hashed = not is_heading or Draft.is_directive(bare)
        bare = _BULLETS.sub("", bare, count=1)
    if not hashed and _STRIKE_MARK.search(bare):
        bare = _without_struck(bare, line, draft)
    kept = bare if hashed else next(split_outside_quotes(bare, _COMMENT))
    comment = bare[len(kept) :].lstrip("#/ ") if kept != bare else None
    # Rules and underlines have no letters or digits.
    if any(map(str.isalnum, kept)) and (hashed or not draft.take_directive(kept.strip(), line.number)):
        draft.lines.append(line._replace(text=kept.strip(), hashed=hashed, comment=comment))


def _without_struck(text: str, line: Line, draft: Draft) -> str:
    """Words that are struck out are skipped. A struck-out heading or place also ends the list above it."""
    for found in _STRUCK.finditer(text):
        struck = found[found.lastindex or 0].replace("\u0336", "").strip()
        draft.skip(f"~~{struck}~~", line.number, on_purpose=True)
        if not found.start():
            draft.lines.append(line._replace(text=struck, hashed=True, struck=True))
    rest = _STRUCK.sub(" ", text)
    if _STRIKE_MARK.search(rest.replace("~~", "[s]").replace("~", "")) and any(map(str.isalnum, rest)):
        draft.fault(
            "Something is struck out here, but not from a mark to a mark on one line. Delete it.", line.number
        )
        return ""
    return rest
