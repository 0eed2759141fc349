"""Counters: which to show for the units in a place, and their faces."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import ceil, sqrt
from typing import NamedTuple

from setup_solver.game.nations import Nation
from setup_solver.game.places import Place
from setup_solver.game.scenario import Scenario
from setup_solver.game.setup import Setup
from setup_solver.game.units import PACIFIC, Unit, listing_order
from setup_solver.views.map.geometry import center
from setup_solver.views.map.markup import escaped, path, shortened, text, tooltip
from setup_solver.views.map.palette import livery

COUNTER_SIZE = 40
# A counter's side in a hex that holds one, two, or up to four.
_SIZES_IN_HEX = {1: 40, 2: 30, 3: 26, 4: 26}
_FRAME = "M10 12h20v12h-20z"
_CROSS = f"{_FRAME}M10 12l20 12m0-12l-20 12"
_GROUND_SYMBOLS = {
    "armor": f"{_FRAME}M17 15h6a3 3 0 0 1 0 6h-6a3 3 0 0 1 0-6z",
    "infantry": _CROSS,
    "airborne": f"{_FRAME}M13 21q3.5-7 7 0q3.5-7 7 0",
    "replacement": _FRAME,
}
_PLANE = "M20 11l1.5 2v2.5l9.5 2v2l-9.5-.5l-.5 3.5l3.5 1v1.5h-9v-1.5l3.5-1l-.5-3.5l-9.5 .5v-2l9.5-2v-2.5z"
_SHIP = "M6 20h8v-3h3v-5h2v3h4v2h3v3h9l-4 4h-23z"
_RUNWAY = "M12 18a8 6.5 0 1 0 16 0a8 6.5 0 1 0-16 0M10 22l20-8M14 12l12 12"
_SHORT_NAMES = {
    "replacement": "Rep",
    "airborne": "Abn",
    "marine": "Mar",
    "commando": "Cdo",
    "Chindit": "Chin",
    "partisan": "Part",
    "airbase": "Base",
    "AAF": "",
    "Flying Tiger": "FT",
    "air squadron": "Sq",
    "air transport": "AT",
    "strategic bomber": "SB",
    "submarine": "Sub",
    "transport": "Tr",
}


class Stack(NamedTuple):
    """What one drawn counter stands for: like units, or all of a nation's ships in the place."""

    nation: Nation
    units: tuple[tuple[Unit, int], ...]
    theater: str
    # The name of a task force whose ships are hidden, which has no units.
    task_force: str = ""


def unit_key(unit: Unit) -> str:
    """How `data-units` names a unit."""
    return f"{unit.type}/{unit.factor}/{unit.name}"


def stacks_by_place(scenario: Scenario, setup: Setup) -> dict[str, list[Stack]]:
    held: dict[tuple[str, str], dict[Unit, int]] = defaultdict(dict)
    for (nation, unit, name), count in setup.counts().items():
        if count:
            held[name, nation][unit] = count
    stacks: dict[str, list[Stack]] = defaultdict(list)
    for (name, nation), units in held.items():
        # Only a stated Pacific hex is missing from the scenario's board.
        place = scenario.board.places.get(name)
        theater, in_hex = (place.theater, place.kind == "hex") if place else (PACIFIC, False)
        stacks[name] += (Stack(scenario.nations[nation], each, theater) for each in _grouped(units, in_hex))
    for each in setup.task_forces:
        if each.hidden:
            stacks[each.place].append(Stack(scenario.nations[each.nation], (), PACIFIC, each.name))
    return dict(stacks)


def _grouped(units: dict[Unit, int], in_hex: bool) -> Iterator[tuple[tuple[Unit, int], ...]]:
    fleet = []
    for unit in sorted(units, key=listing_order):
        if unit.branch == "naval":
            fleet.append((unit, units[unit]))
        elif in_hex and unit.branch == "ground" and units[unit] <= 3:
            yield from [((unit, 1),)] * units[unit]
        else:
            yield ((unit, units[unit]),)
    if fleet:
        yield tuple(fleet)


def _printing(stack: Stack) -> tuple[str, str, int]:
    """The symbol, the bottom line, and how many such counters lie there."""
    if stack.task_force:
        return path(_SHIP, "solid"), shortened(stack.task_force, 5), 1
    unit, count = stack.units[0]
    short = _SHORT_NAMES.get(unit.type, unit.type)
    if unit.branch == "ground":
        factors = short if unit.info.factor else stack.nation.label(unit, stack.theater).split()[0]
        return path(_GROUND_SYMBOLS.get(unit.type, _CROSS), "line"), factors, count
    if unit.branch == "base":
        return path(_RUNWAY, "line"), short, count
    if unit.branch == "air":
        return path(_PLANE, "solid"), f"{count} {short}".strip(), 1
    total = sum(each.factor * number for each, number in stack.units)
    return path(_SHIP, "solid"), str(total) if len(stack.units) > 1 else f"{short}{total}", 1


@lru_cache(maxsize=4096)
def counter_face(stack: Stack) -> str:
    """A counter in a square of `COUNTER_SIZE`, with its tooltip."""
    look = livery(stack.nation.name)
    symbol, factors, count = _printing(stack)
    listing = stack.nation.listing(dict(stack.units), stack.theater) or f"{stack.task_force}, ships hidden"
    return (
        tooltip(f"{stack.nation.name}: {listing}")
        + f'<g color="{look.ink}"><rect class="face" width="40" height="40" rx="4" fill="{look.counter}"/>'
        + text(20, 10, look.code, "code")
        + symbol
        + text(20, 37, factors, "factors" if len(factors) < 4 else "long")
        + (text(41, 23, f"×{count}", "times") if count > 1 else "")
        + "</g>"
    )


@lru_cache(maxsize=4096)
def _identity(stack: Stack) -> str:
    units = "\n".join(f"{count} {unit_key(unit)}" for unit, count in stack.units)
    listed = escaped(units).replace("\n", "&#10;")
    return f'data-nation="{escaped(stack.nation.name)}"' + f' data-units="{listed}"' * bool(units)


def counter(stack: Stack, place: str, x: float, y: float, size: float) -> str:
    return (
        f'<g class="counter" data-at="{escaped(place)}" {_identity(stack)} '
        f'transform="translate({x:.0f} {y:.0f}) scale({size / COUNTER_SIZE:.2f})">{counter_face(stack)}</g>'
    )


def counters_in_hex(place: Place, stacks: Sequence[Stack]) -> str:
    """Side by side, and smaller as they get more, so that none hides another."""
    across = ceil(sqrt(len(stacks)))
    down = ceil(len(stacks) / across)
    size = _SIZES_IN_HEX.get(len(stacks), 62 / across)
    x, y = center(place)
    parts = []
    for index, stack in enumerate(stacks):
        row, column = divmod(index, across)
        in_row = min(across, len(stacks) - row * across)
        left, top = x + (column - in_row / 2) * size, y - 3 * min(down, 2) + (row - down / 2) * size
        parts.append(counter(stack, place.name, left, top, size))
    return "".join(parts)
