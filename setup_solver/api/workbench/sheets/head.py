"""The lines of a sheet that name a game."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from setup_solver.api.workbench.sheets.plain_text import word_for_word
from setup_solver.files.scenarios.layers import CLASSIC
from setup_solver.files.sheets import RawSheet
from setup_solver.files.sheets.raw import directive
from setup_solver.files.sheets.writing.editing import parse_text
from setup_solver.game.errors import InputError


def raw_sheet(text: str, name: str) -> RawSheet:
    try:
        return parse_text(text)
    except InputError as error:
        raise InputError(*(replace(each, source=name) for each in error.problems)) from None


def without_game_lines(text: str) -> str:
    """The sheet less its `scenario:` and `set:` lines, even while it has faults."""
    raw = raw_sheet(text, "")
    if not raw.is_plain_text:
        raw = raw_sheet(text := word_for_word(raw), "")
    dropped = {*raw.head_lines.get("scenario", ()), *raw.head_lines.get("set", ())}
    kept = (line for number, line in enumerate(text.split("\n"), 1) if number not in dropped)
    return "\n".join(kept).lstrip("\n")


def under(text: str, scenario: str | None, settings: Sequence[str]) -> str:
    """The same lines under another scenario or other settings."""
    raw = raw_sheet(text, "")
    if (raw.scenario, raw.settings) == (scenario or CLASSIC, tuple(settings)):
        return text
    head = [directive("scenario", scenario or CLASSIC), *(directive("set", each) for each in settings)]
    return "\n".join([*head, "", without_game_lines(text)]).rstrip("\n") + "\n"
