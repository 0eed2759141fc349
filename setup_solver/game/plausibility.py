"""The weights that make generated setups lifelike, from `constraints/tables/plausibility.toml`."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from setup_solver.game.data import load_table
from setup_solver.game.shapes import Named, Table, Whole

_WEIGHT = Whole(0, 10_000)


def _keys_of(section: str, about: str) -> Named:
    def shape() -> Table:
        return Table(dict.fromkeys(load_table("plausibility")[section], _WEIGHT))

    return Named(f"{section}_weights", shape, about=about)


PLAUSIBILITY_SHAPE = Table(
    {
        "ground": _keys_of("ground", "What draws infantry and replacements"),
        "armor": _keys_of("armor", "What draws armor"),
        "air": _keys_of("air", "What draws air units"),
        "naval": _keys_of("naval", "What draws ships"),
        "enemies": Table(
            {}, others=Table({}, others=_WEIGHT), about="By nation: the countries it faces, and how much"
        ),
        "strongholds": Table({}, others=_WEIGHT, about="Capitals and other places that are held, in percent"),
        "fleet_bases": Table({}, others=_WEIGHT, about="Major ports, in percent"),
    },
    about="Changes to the weights by which generate places units",
)


def plausibility_weights(changes: Mapping[str, Any]) -> dict[str, dict[str, Any]]:
    """The shipped weights with a scenario's changes. A nation's list of enemies is replaced whole."""
    return {
        name: {**section, **changes.get(name, {})} for name, section in load_table("plausibility").items()
    }
