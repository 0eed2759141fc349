"""The keys of a scenario file and of a box file. `docs/scenarios.md` explains them."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from typing import Any

from setup_solver.files.scenarios.map_shape import AREA_SIZES as AREA_SIZES
from setup_solver.files.scenarios.map_shape import MAP_SHAPE
from setup_solver.game.board import shipped_board
from setup_solver.game.combat import COMBAT_SHAPE
from setup_solver.game.data import load_table
from setup_solver.game.errors import fold
from setup_solver.game.facts import known_facts
from setup_solver.game.nations import controllers, shipped_nations
from setup_solver.game.plausibility import PLAUSIBILITY_SHAPE
from setup_solver.game.shapes import Either, Flag, ListOf, Named, Shape, Table, Text, Whole
from setup_solver.game.stated_war import WAR_SHAPE
from setup_solver.game.units import LARGEST_FACTOR, THEATERS, selector_words, unit_types
from setup_solver.rules.language import RULE_SHAPE, SELECTION_KEYS, rulebook
from setup_solver.rules.language.shape import LONGEST_REACH

FORMAT = 1
MOST_HOUSE_RULES = 1000
END_STATE = "gathering_storm"
BOX_SECTIONS = ("printed", "values", "map")

_NATION = Text(title="Nation", examples=lambda: list(shipped_nations()))
_AREA = Text(
    title="Place", examples=lambda: sorted({*shipped_board().area_masks, *shipped_board().countries})
)
_RULE_ID = Text(title="Rule", examples=lambda: [rule.id for rule in rulebook()])
_UNIT_LIST = (Text(), ListOf(Text()))
_HEAD = {
    "format": Whole(1, FORMAT, about="The version of the file format"),
    "name": Text(about="A name for reports"),
    "description": Text(about="A sentence on what this is"),
    "illustrative": Flag(about="True if some of the figures are invented"),
}
_FORCES = Table(
    {
        "at_start": Either(
            _UNIT_LIST, title="At Start", about="Units that start on the board, as a sheet lists them"
        ),
        "allowable": Either(
            _UNIT_LIST, title="Allowable builds", about="Units that may be built from the first turn"
        ),
        "delayed": Either(
            (*_UNIT_LIST, Table({}, others=Either(_UNIT_LIST), other_keys=Text(title="Turn"))),
            title="Later arrivals",
            about="Units that join the pool later: a list, or a table of turn = units",
        ),
        "complete": Flag(
            about="False if the lists may lack anything; a sheet is then not compared with them"
        ),
        "unlisted": ListOf(
            Text(examples=selector_words), about='Kinds of unit that the lists leave out, such as "naval"'
        ),
    }
)
_NATIONS = Either((ListOf(_NATION), _NATION))
_FACT_VALUE = Either((Flag(), Whole(-9999), Text()))
_OWN_FACT = Table(
    {
        "about": Text(about="What the fact means"),
        "default": replace(_FACT_VALUE, about="Its value unless [facts] gives one; unknown if left out"),
        "range": ListOf(Whole(-9999), most=2, about="For a number: the least and the most"),
        "choices": ListOf(Text(), most=50, about="For a word: the words allowed"),
    }
)
BOUNDS_SHAPE = Table(
    {
        "min": Whole(title="Minimum", about="The least allowed"),
        "max": Whole(title="Maximum", about="The most allowed"),
        "within": Whole(0, LONGEST_REACH, about="The radius of the rule's zone, in hexes"),
    }
)
FRONT_SHAPE = Named(
    "front",
    lambda: Table(
        {
            "name": Text(about="A name for reports"),
            "sides": ListOf(
                Table({"name": Text(about="The side's name"), **SELECTION_KEYS}, required=("name",)),
                most=2,
                about="The two sides, each as the units that count for it",
            ),
        },
        required=("name", "sides"),
    ),
)


def _card_keys() -> dict[str, Shape]:
    """What a scenario card may add to the game, or take out of it."""
    types = [
        name for name, each in unit_types().items() if each.branch in ("ground", "air") and not each.face
    ]
    counter = {
        "type": Text(tuple(types), about="What it counts as in every rule"),
        "factor": Whole(1, LARGEST_FACTOR, about="The factors of one counter, which cannot be split"),
        "nations": replace(_NATIONS, about="Who may have it; everyone if left out"),
    }
    return {
        "drop_theater": Text((*THEATERS, "none"), about="A board that is not played, with its rules"),
        "drop_nations": replace(_NATIONS, about="Nations that are not played, with their rules"),
        "hosts": Table(
            {}, others=_NATIONS, other_keys=_AREA, about="Who may also set up in a country, beside its army"
        ),
        "ships": Table(
            {},
            others=Either(_UNIT_LIST),
            other_keys=_NATION,
            about='By nation: further ships that sheets and rules may name, such as "BB4 Bismarck"',
        ),
        "counters": Table(
            {},
            others=Table(counter, required=("type", "factor")),
            other_keys=Text(title="Name"),
            about="Counters of the scenario's own, by the name that sheets and rules use",
        ),
        "own_facts": Table(
            {},
            others=Either((_OWN_FACT, _FACT_VALUE)),
            other_keys=Text(title="Name"),
            about="Facts of the scenario's own, for its rules to depend on",
        ),
    }


def _printed_keys() -> dict[str, Shape]:
    """What is the same in every game, so that a box file may hold it as well as a scenario."""
    areas = [name for kind in load_table("printed").values() for names in kind.values() for name in names]
    unvalued = [name for name, each in unit_types().items() if each.brps is None]
    printed = {
        "brps": Table(
            {name: Whole(0, 99, about=f"The BRP value of {name} on the mapboard") for name in areas},
            about="The BRP values of the colonies, and of what Italy can conquer (GS 5.41A)",
        ),
        "italian_infantry": Text(
            about="Every infantry counter that Italy has in the box, as a sheet lists them (GS 4.43A)"
        ),
    }
    return {
        "printed": Table(printed, title="Printed in the box", about="Figures that the rule texts lack"),
        "values": Table(
            {name: Whole(0, 99, about=f"BRPs for a {name} factor") for name in unvalued},
            title="Unit values",
            about="BRPs a factor, where the rule texts give none",
        ),
        "map": MAP_SHAPE,
    }


@cache
def box_shape() -> Table:
    return Table(
        {**_HEAD, **_printed_keys()},
        title="setup-solver box file",
        about="What is printed in the game's box, for any scenario to use",
    )


@cache
def scenario_shape(with_end_state: bool = False) -> Table:
    """The whole file. The end state is left open unless asked for, since its modules are slow to import."""
    end_state: Shape = Table({}, others=Shape())
    if with_end_state:
        from setup_solver.files.scenarios.end_state.reader import END_STATE_SHAPE

        end_state = END_STATE_SHAPE
    facts = {name: fact.shape for name, fact in known_facts().items()}
    about = 'The turn of the war: 1 for the first, or a name such as "Summer 1940"'
    facts["turn"] = Either((facts["turn"], Text()), about=about)
    return Table(
        {
            **_HEAD,
            "extends": Text(about="A shipped scenario's name, or a path relative to this file"),
            "box": Text(title="Box file", about="The path of a box file, relative to this file"),
            "disable": ListOf(_RULE_ID, title="Rules switched off", about="Rule ids or citations"),
            "facts": Table(
                facts,
                others=Shape(about="The value of a fact under [own_facts]"),
                about="The state of the game, on which rules depend",
            ),
            "forces": Table(
                {}, others=_FORCES, other_keys=_NATION, about="By nation; replaces that nation's forces"
            ),
            "control": Table(
                {},
                others=Text(title="Controller", examples=controllers),
                other_keys=_AREA,
                about="Who controls an area, a country or a European hex",
            ),
            "rule": ListOf(
                RULE_SHAPE, most=MOST_HOUSE_RULES, title="Rules", about="House rules and a card's limits"
            ),
            "bounds": Table(
                {}, others=BOUNDS_SHAPE, other_keys=_RULE_ID, about="New limits for a rule, by its id"
            ),
            **_card_keys(),
            **_printed_keys(),
            "plausibility": PLAUSIBILITY_SHAPE,
            "combat": COMBAT_SHAPE,
            "front": ListOf(
                FRONT_SHAPE,
                most=100,
                title="Fronts",
                about="Opposing sides for the balance report to compare",
            ),
            "war": WAR_SHAPE,
            END_STATE: end_state,
        },
        title="setup-solver scenario",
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
