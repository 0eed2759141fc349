"""The calendar of the war as plain text, and as rows of a table."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby
from textwrap import wrap
from typing import Any, NamedTuple

from setup_solver.rules.wording import joined
from setup_solver.transition.calendar.mobilizations import Mobilizations
from setup_solver.transition.calendar.schedule import Calendar
from setup_solver.views.report_text import WIDTH


class _Event(NamedTuple):
    turn: int | None
    kind: str
    nation: str | None
    text: str


def _events(calendar: Calendar) -> list[_Event]:
    events = []
    for power, each in calendar.mobilizations.items():
        for turn in each.turns:
            last = ", for the last time" if turn == each.turns_to_full else ""
            events.append(_Event(turn, "mobilization", power, f"{power} mobilizes{last}"))
        if each.left and not each.needs and (waiting := each.left - len(each.turns)):
            text = f"{power} mobilizes {waiting} more, as Russo-German tension or war allows (GS 9.42)"
            events.append(_Event(None, "mobilization", power, text))
    for arrival in calendar.arrivals:
        latest = "" if arrival.exact or arrival.turn is None else " (at the latest)"
        text = f"{arrival.nation.name} gains {arrival.nation.listing(arrival.units)}{latest}"
        events.append(_Event(arrival.turn, "arrival", arrival.nation.name, text))
    events += [_Event(turn, "rule", None, f"{text} ({cite})") for turn, text, cite in calendar.milestones]
    return sorted(events, key=lambda each: (each.turn is None, each.turn))


def calendar_rows(calendar: Calendar) -> list[dict[str, Any]]:
    return [
        {
            "turn": turn,
            "name": calendar.name(turn) if turn else None,
            "kind": kind,
            "nation": nation,
            "event": text,
        }
        for turn, kind, nation, text in _events(calendar)
    ]


def _unknown(mobilizations: list[Mobilizations]) -> Iterator[str]:
    if unknown := [each.power for each in mobilizations if each.left is None]:
        yield f"The mobilizations to come are not known for {joined(unknown)}: `opening` names the keys."
    for each in mobilizations:
        if each.left and each.needs:
            keys = joined([f"gathering_storm.{key}" for key in each.needs])
            yield f"The turns of {each.power}'s {each.left} mobilizations to come need {keys}."


def calendar_notes(calendar: Calendar) -> Iterator[str]:
    if calendar.assumed:
        yield "That start is assumed: give gathering_storm.last_turn."
    if any(each.turn and not each.exact for each in calendar.arrivals):
        yield 'For exact turns, say when each unit was mobilized, as in delayed = ["Winter 1938"].'
    if any(each.turns for each in calendar.mobilizations.values()):
        yield "The units of the mobilizations to come are the player's choice, and are not listed."
    yield from _unknown(list(calendar.mobilizations.values()))


def calendar_text(calendar: Calendar) -> str:
    lines = [f"Calendar: the war starts in {calendar.first_turn}. Units gained are allowable builds."]
    for turn, events in groupby(_events(calendar), lambda each: each.turn):
        label = f"{turn:>3} {calendar.name(turn)}" if turn else "    No set turn"
        for each in events:
            lines += wrap(each.text, WIDTH, initial_indent=f"{label:<17}", subsequent_indent=" " * 19)
            label = ""
    for note in calendar_notes(calendar):
        lines += wrap(note, WIDTH, initial_indent="  ", subsequent_indent="  ")
    return "\n".join(lines)
