"""The keys of a scenario's `[gathering_storm]` table, and a blank one to fill in."""

from __future__ import annotations

from dataclasses import replace

from setup_solver.files.scenarios.end_state.powers import power_shape, power_template, prequel_turns
from setup_solver.game.data import load_table
from setup_solver.game.end_state import AXIS_POWERS, EUROPEAN_POWERS, POLISH_FATES, SIDES
from setup_solver.game.shapes import Either, Flag, ListOf, Named, Table, Text, Whole

ITALIAN_CONQUESTS = ("Albania", "Greece", "Yugoslavia")

_POWER = Text(examples=lambda: EUROPEAN_POWERS)
_ENEMY = Text(examples=lambda: [power for power in EUROPEAN_POWERS if power not in AXIS_POWERS])
_TARGET = Text(examples=lambda: list(load_table("opening")["aggression"]))
_CONCESSION = Text(
    examples=lambda: [
        *("Baltic States", "Bessarabia", "Finnish Border"),
        *load_table("opening")["territory_brps"],
        *load_table("opening")["pact"]["least_brps"],
        *load_table("opening")["pact"]["hexes"],
    ]
)
_MINOR = Text(
    examples=lambda: [name for name, row in load_table("minors")["country"].items() if "alignment" in row]
)
_CHANGE = Text(("add", "remove", "keep"))
_INFLUENCE = Table(
    {
        "side": Text(tuple(SIDES), about="Whose flags they are"),
        "flags": Whole(0, 4, about="Three or four make a trade pact (GS 7.22)"),
        "forces": Either(
            (_CHANGE, ListOf(_CHANGE, 2)),
            about="What the side does to the country's forces; a pair decides a trade pact's two units apart",
        ),
        "owner": replace(
            _POWER, about="The power that owns the flags; by default Germany, Britain or Russia"
        ),
        "roll": Whole(1, 6, about="The die roll of GS 7.22, once it is made"),
        "brps": Whole(
            0, 99, title="BRPs", about="What the trade pact yields, where the transition rules do not say"
        ),
    },
    required=("side", "flags"),
)
_INFANTRY = Table({"2-3 infantry": Whole(0, 20), "1-3 infantry": Whole(0, 20)})


def _one_or_more(name: Text, about: str) -> Either:
    return Either((name, ListOf(name, 20)), about=about)


# Each key with its shape, and the value that the template shows.
_KEYS = {
    "last_turn": (
        Text(examples=prequel_turns, about="The last turn of Gathering Storm, in which war broke out"),
        '"Summer 1939"',
    ),
    "at_war": (ListOf(_POWER, 20, about="The major powers at war"), '["Germany", "Britain", "France"]'),
    "preemptive": (
        replace(
            _POWER, title="Pre-emptive war by", about="The power that declared a pre-emptive war, if any"
        ),
        '"Germany"',
    ),
    "preemptive_against": (
        _one_or_more(_POWER, "On whom it declared war; by default all its enemies"),
        '["Britain", "France"]',
    ),
    "wars": (
        Table(
            dict.fromkeys(AXIS_POWERS, ListOf(_ENEMY, 20)),
            about="Whom each Axis power fights, if two wars run side by side (GS 5.45A)",
        ),
        '{ Germany = ["Britain", "France"] }',
    ),
    "aggressions": (
        ListOf(_TARGET, 40, about="The completed Axis aggressions; with this key, control follows from them"),
        '["Rhineland", "Austria", "Sudetenland", "Czechoslovakia", "Poland"]',
    ),
    "war_over": (
        _one_or_more(_TARGET, "The contested aggression of the last turn, if any"),
        '"Baltic States"',
    ),
    "aggression_index": (Whole(0, 99, about="The European Aggression Index at the end (GS 10.11C)"), "5"),
    "poland": (
        Text(POLISH_FATES, about="With Poland among the aggressions: conquered, satellite or corridor-only"),
        '"conquered"',
    ),
    "polish_resistance": (
        Whole(
            0, 20, about="Its levels, if Germany conquered Poland in the last turn and pre-empted (GS 2.45A)"
        ),
        "1",
    ),
    "unfinished": (
        Table(
            dict.fromkeys(("Ethiopia", *ITALIAN_CONQUESTS), Whole(0, 40)),
            about="Italian attacks still going on, each with its complete turns after the first (GS 7.32)",
        ),
        "{ Ethiopia = 1, Greece = 1 }",
    ),
    "unbuilt": (
        Table(
            dict.fromkeys(ITALIAN_CONQUESTS, _INFANTRY),
            about="The infantry that the Allies leave unbuilt there; by default the smallest (GS 7.32B)",
        ),
        '{ Greece = { "2-3 infantry" = 1 } }',
    ),
    "conquest_brps": (
        Table(
            dict.fromkeys(ITALIAN_CONQUESTS, Whole(0, 99)),
            title="BRPs of Italy's conquests",
            about="The BRP values of Italy's conquests, from the mapboard (GS 5.41A)",
        ),
        "{ Albania = 0 }",
    ),
    "yugoslavia_split": (
        Flag(about="A civil war made Croatia and Serbia separate states (GS 7.81)"),
        "false",
    ),
    "turns_since_yugoslavia_fell": (
        Whole(0, 40, about="Turns played after Italy completed its conquest of Yugoslavia (GS 7.72A)"),
        "0",
    ),
    "pact_level": (
        Whole(0, 99, about="The Pact's concession level, not rounded; leave out for no Pact"),
        "30",
    ),
    "pact_concessions": (
        ListOf(
            _CONCESSION, 40, about="The areas, and any hexes of GS 9.62A, on Russia's side of the Pact line"
        ),
        '["Eastern Poland", "Baltic States", "Bessarabia", "Finnish Border"]',
    ),
    "pact_territory_brps": (
        Whole(
            0,
            99,
            title="BRPs of the Pact's territory",
            about="What those areas are worth; needed from a level of 43 (GS 5.43C)",
        ),
        "30",
    ),
    "pact_economic_concessions": (
        Whole(0, 99, about="Concessions that Russia spent on an economic interest in Germany (GS 5.44)"),
        "0",
    ),
    "purges": (Whole(0, 99, about="The Russian purge level, after the adjustment of GS 9.21"), "30"),
    "turns_at_full_cohesion": (Whole(0, 40, about="Turns that count under GS 9.32B"), "0"),
    "atom_split": (Flag(about="Random event 72 or 144 occurred (GS 6.63B)"), "false"),
}


def _shape() -> Table:
    return Table(
        {
            **{key: shape for key, (shape, _) in _KEYS.items()},
            **{power.lower(): power_shape(power) for power in EUROPEAN_POWERS},
            "minors": Table(
                {},
                other_keys=_MINOR,
                others=Either((_INFLUENCE, ListOf(_INFLUENCE, 2))),
                about="Flags in each minor country; a list of two if both the Allies and Russia have any",
            ),
        },
        about="How Gathering Storm ended. It sets the facts, control and forces that follow from it.",
    )


END_STATE_SHAPE = Named("end_state", _shape)

_HEAD = """\
# A game that starts from a Gathering Storm result. Every key is optional: remove the "#" before
# those you know and before their table's heading, and replace the sample values.
# `setup-solver opening FILE` and `setup-solver pool FILE` say what follows, and what is still needed.

format = 1
name = "My game"
extends = "classic-1939"

[gathering_storm]
"""
_MINORS = """\
# Flags in minor countries (GS 7.22, 7.31). side: axis, allies or russia. forces: add, remove or keep.
# Also: owner (the power), roll (the die, once rolled), brps (what a trade pact yields).
# [gathering_storm.minors]
# Finland = { side = "axis", flags = 2, forces = "add" }
# Turkey = { side = "allies", flags = 1, owner = "France", roll = 2 }
"""


def end_state_template() -> str:
    """A whole scenario with a blank, commented end state. It loads as it is."""
    keys = "\n".join(f"# {shape.about}\n# {key} = {sample}\n" for key, (shape, sample) in _KEYS.items())
    powers = [f"# [gathering_storm.{power.lower()}]\n{power_template(power)}" for power in EUROPEAN_POWERS]
    return "\n".join((_HEAD + keys, *powers, _MINORS))
