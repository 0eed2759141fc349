"""Finds the sheet among the replies of a thread: it is the newest one that names a nation and units."""

from __future__ import annotations

import re
from typing import NamedTuple

from setup_solver.files.nation_names import nations_named
from setup_solver.files.prose import MAIL_HEADER
from setup_solver.files.sheets.raw import Draft, was_wrapped
from setup_solver.files.typography import shown
from setup_solver.files.units.ship_names import ships_named
from setup_solver.files.units.words import mentions_units, names_unit_type

_MARKS = re.compile(r"(?:[\s\u200b]*+>)++ ?")
_FORUM_QUOTE = re.compile(r"\[(/?)quote(?:[= ][^\]]{0,200})?\]", re.IGNORECASE)
_WROTE = re.compile(r"\b(?:wrote|writes|(?:schrieb|schreef|skrev)[^:]{0,80}|écrit|escribió|scritto) ?:\s*+$")
# After one of these, Outlook and others quote without marks.
_EARLIER_MAIL = re.compile(
    r"\W{0,40}(?:(?:original|forwarded) message|ursprüngliche nachricht|begin forwarded|(?:from|von)\**+:)",
    re.IGNORECASE,
)


class _Quoted(NamedTuple):
    depth: int
    text: str


def newest_sheet(text: str, draft: Draft) -> str:
    """The text without quoting marks. The lines of other replies are left blank, and noted as skipped."""
    lines = _with_depths(text.split("\n"))
    depth = _depth_of_sheet(lines)
    if depth is None:
        return "\n".join(line.text for line in lines)
    kept: list[str] = []
    quoted_nation = False
    for number, line in enumerate(lines, 1):
        quoted_nation = line.depth > depth and (quoted_nation or bool(nations_named(line.text)))
        is_directive = line.depth < depth and Draft("").take_directive(line.text.strip(), number)
        # A program that wraps a quoted line often leaves the tail without its mark.
        is_tail = line.depth < depth and kept and was_wrapped(kept[-1], line.text) and ":" not in line.text
        if line.depth == depth or is_directive or is_tail:
            kept.append(line.text)
            continue
        kept.append("")
        if line.depth < depth and not MAIL_HEADER.match(line.text):
            draft.skip_reply(line.text, number)
        elif (
            line.depth > depth
            and not quoted_nation
            and _lists_units(line.text)
            and _is_interleaved(lines, number, depth)
        ):
            message = (
                f'{shown(line.text)} is quoted, unlike the setup around it. Take the ">" off, or delete it.'
            )
            draft.fault(message, number)
        else:
            draft.skip(line.text, number, on_purpose=True)
    return "\n".join(kept)


def _with_depths(lines: list[str]) -> list[_Quoted]:
    found: list[_Quoted] = []
    unmarked = forum = 0
    introduced: int | None = None
    for line in lines:
        marks = _MARKS.match(line)
        depth, text = (marks[0].count(">"), line[marks.end() :]) if marks else (0, line)
        tags = _FORUM_QUOTE.findall(text)
        forum += tags.count("")
        if text.strip():
            is_earlier = bool(_EARLIER_MAIL.match(text)) and not depth
            unmarked += is_earlier or (introduced == depth == 0 and not tags)
            introduced = depth if _WROTE.search(text[-100:]) else None
        found.append(_Quoted(depth + unmarked + forum, _FORUM_QUOTE.sub("", text) if tags else text))
        forum = max(0, forum - tags.count("/"))
    return found


def _lists_units(text: str) -> bool:
    listed = text.partition(":")[2]
    return mentions_units(text) or names_unit_type(listed) or bool(ships_named(listed))


def _depth_of_sheet(lines: list[_Quoted]) -> int | None:
    """None if there is nothing to choose: a `>` may be a bullet."""
    by_depth: dict[int, list[str]] = {}
    for depth, text in lines:
        if text.strip():
            by_depth.setdefault(depth, []).append(text)
    for depth in sorted(by_depth) if len(by_depth) > 1 else ():
        texts = [text for text in by_depth[depth] if not MAIL_HEADER.match(text.lstrip("* "))]
        has_units = any(_lists_units(text) or ("," in text and names_unit_type(text)) for text in texts)
        if has_units and any(map(nations_named, texts)):
            return depth
    return None


def _is_interleaved(lines: list[_Quoted], number: int, depth: int) -> bool:
    """Whether a quoted line directly follows a line of the sheet, and so may be meant as part of it."""
    above = lines[number - 2] if number > 1 else None
    return bool(
        above and above.depth == depth and above.text.strip() and not _WROTE.search(above.text[-100:])
    )
