"""A blank scenario and a blank box file, with every part shown in a comment."""

from __future__ import annotations

from setup_solver.files.scenarios.shape import box_shape
from setup_solver.game.facts import Fact, known_facts
from setup_solver.game.rule import FactValue
from setup_solver.game.shapes import Flag, Table, Text, Whole, shown

_HEAD = """\
## A scenario for setup-solver. To use a line that starts with a single #, take the # away.
## The figures in such lines are only illustrative, except for the defaults of the facts.
format = 1
name = "My game"
extends = "classic-1939"  # a shipped name, or a path relative to this file
# description = "Our Tuesday game"
# disable = ["AWAW 72.13"]  # rule ids or citations

[facts]
"""
_TAIL = """
## A nation's forces, as on its scenario card. This replaces all that was known of them.
# [forces.Italy]
# at_start = "2-5 armor, 2 x 3-3 infantry, 4 x 1-3 infantry, 5 AAF, CA4"
# allowable = "2 x 2-3 infantry"
# delayed = { 3 = "2-5 armor" }  # turn = units
# unlisted = ["replacement"]     # kinds of unit that these lists leave out

## An area, a country or a European hex = a major power, "neutral", "Allies" or "Axis".
# [control]
# "Central Poland" = "Germany"

## A house rule, or a limit from a scenario card. Repeat the block for each.
# [[rule]]
# id = "hold-singapore"
# text = "Singapore holds at least four ground factors"
# nations = ["Britain", "India", "Australia"]
# units = ["ground"]
# places = ["Singapore"]
# measure = "factors"  # units, factors or brps
# min = 4              # and/or max

## BRPs a factor, for units to which the rule texts give no value.
# [values]
# marine = 3

## A correction to the map.
# [map.hexes.K37]
# area = "Eastern Poland"
"""
_BOX_HEAD = """\
## What is printed in the game's box. A scenario uses it through the line: box = "box.toml"
## To use a line that starts with a single #, take the # away and fill in the value.
format = 1
name = "My box"

[printed]
## Every infantry counter that Italy has in the box, as a sheet lists them (GS 4.43A)
# italian_infantry = ""
"""
_BOX_TAIL = """
## Corrections to the map. This one is only illustrative.
[map.hexes]
# K37 = { area = "Eastern Poland" }
"""


def scenario_template() -> str:
    """A commented scenario that loads as it is."""
    lines = []
    for name, fact in known_facts().items():
        notes = [fact.about]
        if isinstance(fact.shape, Whole):
            notes.append(f"{fact.shape.least} to {fact.shape.most}")
        elif isinstance(fact.shape, Text):
            notes.append(" or ".join(fact.shape.choices))
        notes += [f"needs {fact.needs}"] if fact.needs else []
        notes += ["unknown unless given"] if fact.default is None else []
        lines += [
            f"## {'; '.join(notes)}",
            f"# {name} = {shown(_example(fact))}",
        ]
    return _HEAD + "\n".join(lines) + "\n" + _TAIL


def box_template() -> str:
    """A box file with a line for each printed figure. No figure is filled in, since we know none."""
    printed = box_shape().keys["printed"]
    assert isinstance(printed, Table)
    lines = [_BOX_HEAD]
    for heading, shape in (("printed.brps", printed.keys["brps"]), ("values", box_shape().keys["values"])):
        assert isinstance(shape, Table)
        lines += [f"## {shape.about}", f"[{heading}]", *(f"# {shown(key)} =" for key in shape.keys), ""]
    return "\n".join(lines) + _BOX_TAIL


def _example(fact: Fact) -> FactValue:
    if fact.default is not None:
        return fact.default
    return False if isinstance(fact.shape, Flag) else 0
