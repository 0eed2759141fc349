"""The lines of a sheet that name a game."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from setup_solver.api.workbench.sheets.plain_text import word_for_word
from setup_solver.files.scenarios.layers import CLASSIC
from setup_solver.files.sheets import RawSheet, parse_sheet
from setup_solver.files.sheets.raw import directive


@lru_cache(maxsize=32)
def raw_sheet(text: str, name: str) -> RawSheet:
    return parse_sheet(text.encode(errors="replace"), name)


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
