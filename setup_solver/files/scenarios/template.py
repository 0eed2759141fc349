"""A blank scenario, with every part shown in a comment."""

from __future__ import annotations

from setup_solver.game.facts import known_facts
from setup_solver.game.shapes import Text, Whole, shown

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
            f"# {name} = {shown(0 if fact.default is None else fact.default)}",
        ]
    return _HEAD + "\n".join(lines) + "\n" + _TAIL
