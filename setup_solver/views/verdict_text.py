"""What surrounds the findings of a verdict: the game that it judged, and the lines that it skipped."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import PurePath

from setup_solver.game.setup import Setup
from setup_solver.game.turns import turn_named
from setup_solver.referee.occasion import Occasion
from setup_solver.referee.sources import short_names
from setup_solver.rules.wording import joined
from setup_solver.views.report_text import REPLY_WIDTH, for_reply, line_numbers

_MOST_REMARKS = 5
_NAMED_BY = {
    "checker": "",
    "sheet": ", as the sheet says",
    "default": ", by default: NO SCENARIO WAS NAMED",
}


def _game(occasion: Occasion) -> str:
    scenario = occasion.scenario
    # A file can call itself anything, so it is never shown by that name alone.
    file = f" ({PurePath(scenario.source).name})" if scenario.source not in ("", scenario.name) else ""
    other = f"; the sheet says {PurePath(occasion.sheet_scenario).name}" if occasion.sheet_scenario else ""
    return f"{scenario.name}{file}{_NAMED_BY[occasion.named_by]}{other}"


def _moment(occasion: Occasion) -> str:
    facts = occasion.scenario.facts
    if occasion.scenario.at_setup:
        return f"setup for {turn_named(facts, 1)}"
    return f"end of {turn_named(facts)} (turn {facts['turn']})"


def _settings(title: str, settings: Sequence[str]) -> Iterator[str]:
    if settings:
        yield f"{title}:"
        yield from (for_reply(each, "  ", "    ") for each in settings)


def occasion_text(occasion: Occasion) -> str:
    files = list(short_names(occasion.files).values())
    rows = {
        "Game": _game(occasion),
        "Moment": _moment(occasion),
        "Files" if files[1:] else "File": ", ".join(files),
    }
    return "\n".join(
        [
            *(for_reply(text, f"{label}:".ljust(8), " " * 8) for label, text in rows.items() if text),
            *_settings("Changed by the sheet", occasion.sheet_settings),
            *_settings("Asked for by the sheet, but not applied", occasion.unused_settings),
            *_settings("Changed for this check", occasion.checker_settings),
        ]
    )


def caveats(not_compared: Sequence[str], hiding: Sequence[str], garrisons: bool) -> list[str]:
    """What a headline does not cover."""
    if garrisons:
        return ["Garrisons only: any unit left out is taken to stand elsewhere."]
    lists = {"Forces not compared": not_compared, "Ships hidden": hiding}
    return [f"{title}: {joined(nations)}." for title, nations in lists.items() if nations]


def skipped_text(setup: Setup) -> str:
    """The first few remarks, each cut to one line, and the numbers of the others."""
    if not setup.remarks:
        return ""
    lines = ["Skipped as remarks:"]
    for line, text in setup.remarks[:_MOST_REMARKS]:
        said = f"  {line_numbers(setup, [line] if line else [])}  {' '.join(text.split())}"
        lines.append(said if len(said) <= REPLY_WIDTH else f"{said[: REPLY_WIDTH - 3]}...")
    if rest := setup.remarks[_MOST_REMARKS:]:
        numbers = line_numbers(setup, (each.line for each in rest if each.line))
        lines.append(for_reply(f"and {numbers or f'{len(rest)} more'}", "  ", "    "))
    return "\n".join(lines)
