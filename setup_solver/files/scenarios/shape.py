"""The keys of a scenario file. `docs/scenarios.md` explains them."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from typing import Any

from setup_solver.game.errors import fold
from setup_solver.game.facts import known_facts
from setup_solver.game.maps import EUROPEAN_FRONTS, PACIFIC_FRONTS
from setup_solver.game.plausibility import PLAUSIBILITY_SHAPE
from setup_solver.game.shapes import Either, Flag, ListOf, Shape, Table, Text, Whole
from setup_solver.game.stated_war import WAR_SHAPE
from setup_solver.game.units import EUROPE, PACIFIC, unit_types
from setup_solver.rules.language import RULE_SHAPE, SELECTION_KEYS

FORMAT = 1
MOST_HOUSE_RULES = 1000
END_STATE = "gathering_storm"
# How a scenario words the sizes of `game.maps.AreaRow`.
AREA_SIZES = {"unknown": "", "one hex": "1", "box": "box"}

_UNIT_LIST = (Text(), ListOf(Text()))
_NAMES = ListOf(Text(), most=20)

FORCES_SHAPE = Table(
    {
        "at_start": Either(_UNIT_LIST, about="Units that start on the board, as a sheet lists them"),
        "allowable": Either(_UNIT_LIST, about="Units that may be built from the first turn"),
        "delayed": Either(
            (*_UNIT_LIST, Table({}, others=Either(_UNIT_LIST))),
            about="Units that join the pool later: a list, or a table of turn = units",
        ),
        "complete": Flag(
            about="False if the lists may lack anything; a sheet is then not compared with them"
        ),
        "unlisted": ListOf(Text(), about='Kinds of unit that the lists leave out, such as "naval"'),
    }
)
BOUNDS_SHAPE = Table({"min": Whole(), "max": Whole()})
FRONT_SHAPE = Table(
    {
        "name": Text(),
        "sides": ListOf(Table({"name": Text(), **SELECTION_KEYS}, required=("name",)), most=2),
    },
    required=("name", "sides"),
)
_HEX_SHAPE = Table(
    {
        "area": Text(about="The area that the hex belongs to"),
        "country": Text(about="Only with an area that the map lacks: the country it is part of"),
        "front": Text(EUROPEAN_FRONTS),
        "cities": replace(_NAMES, about="Cities to add"),
        "ports": replace(_NAMES, about="Ports to add, or cities of this hex that are ports"),
        "moved_here": replace(_NAMES, about="Cities that the map has in another hex"),
    }
)
_AREA_SHAPE = Table(
    {
        "controller": Text(about="Who controls a new area"),
        "country": Text(about="The country that a new area is part of; by default, its own"),
        "front": Text(PACIFIC_FRONTS),
        "size": Text(tuple(AREA_SIZES)),
        "theater": Text((EUROPE, PACIFIC), about="The board that a new box belongs to"),
        "cities": replace(_NAMES, about="Cities to add"),
    }
)


@cache
def scenario_shape(with_end_state: bool = False) -> Table:
    """The whole file. The end state is left open unless asked for, since its modules are slow to import."""
    end_state: Shape = Table({}, others=Shape())
    if with_end_state:
        from setup_solver.files.scenarios.end_state.reader import END_STATE_SHAPE

        end_state = END_STATE_SHAPE
    unvalued = [name for name, each in unit_types().items() if each.brps is None]
    return Table(
        {
            "format": Whole(1, FORMAT, about="The version of the file format"),
            "name": Text(),
            "description": Text(),
            "illustrative": Flag(about="True if some of the figures are invented"),
            "extends": Text(about="A shipped scenario's name, or a path relative to this file"),
            "disable": ListOf(Text(), about="Rule ids or citations to switch off"),
            "facts": Table({name: fact.shape for name, fact in known_facts().items()}),
            "forces": Table({}, others=FORCES_SHAPE, about="By nation; replaces that nation's forces"),
            "control": Table({}, others=Text(), about="Who controls an area, a country or a European hex"),
            "rule": ListOf(RULE_SHAPE, most=MOST_HOUSE_RULES, about="House rules"),
            "bounds": Table({}, others=BOUNDS_SHAPE, about="New limits for a rule, by its id"),
            "values": Table(
                dict.fromkeys(unvalued, Whole(0, 99)), about="BRPs a factor, where the rule texts give none"
            ),
            "map": Table(
                {
                    "hexes": Table({}, others=_HEX_SHAPE, about="European hexes, by id"),
                    "areas": Table({}, others=_AREA_SHAPE, about="Pacific areas and boxes, by name"),
                },
                about="Corrections to the shipped map",
            ),
            "plausibility": PLAUSIBILITY_SHAPE,
            "front": ListOf(FRONT_SHAPE, most=100, about="Opposing sides for the balance report to compare"),
            "war": WAR_SHAPE,
            END_STATE: end_state,
        },
        about="A scenario for setup-solver",
    )


def shape_for(keys: Iterable[str]) -> Table:
    """The shape that a file or setting with these top-level keys needs."""
    return scenario_shape(with_end_state=fold(END_STATE) in map(fold, keys))


def standard_word(word: str, options: Iterable[str]) -> str | None:
    """The option that differs from the word only in case, spaces or punctuation."""
    folded = fold(word)
    return next((option for option in options if fold(option) == folded), None)


def respelt(shape: Shape, value: Any) -> Any:
    """The value, with known keys and choices in their standard spelling."""
    shape = shape.fitting(value) or Shape()
    if isinstance(shape, Text) and value not in shape.choices:
        return standard_word(value, shape.choices) or value
    if isinstance(shape, ListOf) and len(value) <= shape.most:
        return [respelt(shape.item, each) for each in value]
    if not isinstance(shape, Table):
        return value
    table: dict[str, Any] = {}
    for written, each in value.items():
        key = written if written in shape.keys else standard_word(written, shape.keys)
        # A second spelling of one key stays as it is, and is then reported.
        if key is None or key in table or (key != written and key in value):
            key = written
        table[key] = respelt(shape.keys.get(key) or shape.others or Shape(), each)
    return table
