"""The key and the list of findings, under the map."""

from __future__ import annotations

import textwrap
from collections.abc import Collection, Iterable, Iterator, Sequence

from setup_solver.game.nations import NEUTRAL, Nation
from setup_solver.game.units import AIRBASE, EUROPE, Unit
from setup_solver.views.map.counters import Stack, counter_face
from setup_solver.views.map.marks import Mark, badge, heat_figure
from setup_solver.views.map.markup import moved, path, text
from setup_solver.views.map.palette import HEAT, livery
from setup_solver.views.map.terrain import city_symbol

# A picture about 30 wide, centered on the origin, and its caption.
Entry = tuple[str, str]
_SWATCH, _RULE = "M-14-10h28v20h-28z", "M-15 0h30"
_LETTER_WIDTH, _MOST_LISTED = 7.2, 30
_CAVEAT = (
    "Rebuilt from the rule texts and older games, and not checked against the printed map. "
    "Coastal hexes are drawn as land."
)
_SAMPLES = {
    "armor": ((Unit("armor", 3), 1),),
    "infantry": ((Unit("infantry", 2), 1),),
    "air factors": ((Unit("AAF"), 5),),
    "naval factors": ((Unit("CA", 2), 3), (Unit("DD"), 3)),
    "airbase": ((AIRBASE, 1),),
}


def _sample(stack: Stack) -> str:
    return moved(-15, -15, f'<g class="counter">{counter_face(stack)}</g>', 0.75)


def control_entries(controllers: Iterable[str]) -> Iterator[Entry]:
    words = {NEUTRAL: "neutral", "Allies": "Allied minor", "Axis": "Axis minor"}
    for name in sorted(controllers, key=lambda name: (name in words, name)):
        yield path(_SWATCH, "hex", livery(name).land), words.get(name, name)


def board_entries(zones: Collection[str]) -> Iterator[Entry]:
    yield city_symbol(0, 0, port=False), "city"
    yield city_symbol(0, 0, port=True), "port"
    yield path(_RULE, "frontier"), "border"
    for name in zones:
        yield path(_RULE, f"{name}-zone"), f"GS 9.82 {name} zone in Russia"
    if zones:
        yield text(0, 5, "?", "doubt"), "zone hangs on a disputed hex"


def counter_entries(nations: Sequence[Nation]) -> Iterator[Entry]:
    for nation in nations:
        look = livery(nation.name)
        code = text(0, 3, look.code, "code")
        face = path(_SWATCH, "face", look.counter)
        yield f'<g class="counter" color="{look.ink}">{face}{code}</g>', nation.name
    for caption, units in _SAMPLES.items() if nations else ():
        yield _sample(Stack(Nation(""), units, EUROPE)), caption


def heat_entries(hottest: float) -> Iterator[Entry]:
    for step, color in enumerate(HEAT if hottest else ()):
        low, high = (heat_figure(hottest * each / len(HEAT)) for each in (step, step + 1))
        span = f"{low} or more" if step == len(HEAT) - 1 else f"{low} to {high}"
        yield path(_SWATCH, "hex", color), span if step else f"mean count: under {high}"


def legend(
    groups: Iterable[Iterable[Entry]], marks: Sequence[Mark], notes: Iterable[str], width: float
) -> tuple[str, int]:
    """The findings, the notes and the key, flowed to a width, and the height that they take."""
    parts, y = [], 0
    for mark in marks[:_MOST_LISTED]:
        parts.append(badge(14, y + 14, mark))
        said = f"{mark.style.capitalize()}, {', '.join(mark.finding.cites) or mark.finding.rule}: "
        for line in textwrap.wrap(
            said + mark.finding.message, int((width - 40) / _LETTER_WIDTH), max_lines=6
        ):
            y += 19
            parts.append(text(36, y, line, "note"))
        y += 9
    if len(marks) > _MOST_LISTED:
        y += 19
        parts.append(text(36, y, f"And {len(marks) - _MOST_LISTED} more, which a check lists.", "note"))
    for note in notes:
        for line in textwrap.wrap(note, int(width / _LETTER_WIDTH), max_lines=8):
            y += 19
            parts.append(text(0, y, line, "note"))
        y += 6
    for group in groups:
        x = width
        for picture, caption in group:
            needed = 56 + len(caption) * _LETTER_WIDTH
            if x + needed > width:
                x, y = 0, y + 34
            parts.append(moved(x + 15, y - 5, picture) + text(x + 37, y, caption, "note"))
            x += needed
    parts.append(text(0, y + 32, _CAVEAT, "caveat"))
    return "".join(parts), y + 38
