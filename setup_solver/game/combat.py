"""The figures of the first-turn model, which a scenario may change under `[combat]`."""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

from setup_solver.game.data import load_table
from setup_solver.game.shapes import Flag, Table, Whole

COMBAT_SHAPE = Table(
    {
        "clear_cost": Whole(1, 9, about="Movement factors to enter a hex"),
        "rough_cost": Whole(1, 9, about="Movement factors to enter a mountain, swamp or forest"),
        "zoc_cost": Whole(0, 9, about="Further movement factors to leave a defender's zone of control"),
        "units_per_hex": Whole(1, 4, about="Units that may attack from one hex"),
        "defense_multiplier": Whole(1, 9, about="What a defender's factors are multiplied by in the open"),
        "rough_bonus": Whole(0, 9, about="Added to the multiplier in a mountain, swamp or forest"),
        "fortress_hex_bonus": Whole(0, 9, about="Added in a fortress hex, such as Gibraltar"),
        "river_bonus": Whole(0, 9, about="Added behind a river"),
        "strait_bonus": Whole(0, 9, about="Added behind a strait"),
        "fortification_bonus": Whole(0, 9, about="Added behind a fortified hexside"),
        "fortress_bonus": Whole(0, 9, about="Added behind a fortress hexside"),
        "air_range": Whole(0, 20, about="Hexes from its base at which an AAF takes part"),
        "air_support": Whole(0, 9, about="The most AAF for each attacking ground factor"),
        "air_cancels": Whole(0, 9, about="Attacking AAF that one defending AAF cancels"),
        "breakthrough_percent": Whole(1, 2000, about="The least odds for a breakthrough: 200 is 2:1"),
        "rough_exploitation_cost": Whole(0, 9, about="Movement lost by exploiting out of rough terrain"),
        "surprise_zoc_cost": Whole(0, 9, about="zoc_cost when Russia is surprised (GS 9.83B)"),
        "surprise_penalty": Whole(0, 9, about="Taken from the multiplier of surprised Russian infantry"),
        "russian_surprise": Flag(about="Whether GS 9.83B applies, in place of what the opening gives"),
        "maginot_line": Whole(0, 99, about="Steps of Maginot Line research, in place of the end state's"),
        "west_wall": Whole(0, 99, about="Steps of West Wall research, in place of the end state's"),
    },
    about="Changes to the model of a first-turn attack",
)


class CombatModel(NamedTuple):
    """`COMBAT_SHAPE` says what each figure means."""

    clear_cost: int
    rough_cost: int
    zoc_cost: int
    units_per_hex: int
    defense_multiplier: int
    rough_bonus: int
    fortress_hex_bonus: int
    river_bonus: int
    strait_bonus: int
    fortification_bonus: int
    fortress_bonus: int
    air_range: int
    air_support: int
    air_cancels: int
    breakthrough_percent: int
    rough_exploitation_cost: int
    surprise_zoc_cost: int
    surprise_penalty: int
    # None: as the opening has it.
    russian_surprise: bool | None = None
    maginot_line: int | None = None
    west_wall: int | None = None


@cache
def shipped_combat() -> CombatModel:
    return CombatModel(**load_table("combat"))
