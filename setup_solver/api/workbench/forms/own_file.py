"""The scenario file that a game's forms fill in."""

from __future__ import annotations

import json
from collections.abc import Mapping
from functools import lru_cache
from itertools import count
from typing import Any, NamedTuple

from setup_solver.api.workbench.game import Game
from setup_solver.files.decoding import decode
from setup_solver.files.scenarios import scenario_table, scenario_toml, with_box
from setup_solver.files.scenarios.chain import shipped_layer, shipped_names
from setup_solver.files.scenarios.layers import CLASSIC, overlaid
from setup_solver.files.scenarios.shape import FORMAT, standard_word

Document = dict[str, Any]


class OwnFile(NamedTuple):
    name: str
    data: bytes

    @property
    def table(self) -> Document:
        return scenario_table(self.data, self.name)


def own_file(game: Game, stem: str, title: str) -> OwnFile:
    """The game's scenario file. A shipped scenario cannot change, so it gives a copy under a free name."""
    name, data = game.recipe[:2]
    if data is not None:
        return OwnFile(name, data)
    table = {"format": FORMAT, "extends": CLASSIC} if name == CLASSIC else dict(shipped_layer(name).table)
    names = (f"{stem}-{number}.toml" if number > 1 else f"{stem}.toml" for number in count(1))
    free = next(each for each in names if each not in game.files)
    return OwnFile(free, written(table | {"name": title, "description": None}))


def written(table: Mapping[str, Any], like: bytes = b"") -> bytes:
    """A table as a file, which keeps the comments of the one that it replaces."""
    return _written(json.dumps(table), like)


@lru_cache(maxsize=16)
def _written(table: str, like: bytes) -> bytes:
    text = decode(like, "") if like else ""
    return scenario_toml(json.loads(table), text).encode(errors="replace")


def inherited(table: Mapping[str, Any]) -> Document:
    """What the shipped scenarios beneath a file say, and so what its blank fields stand for."""
    name = standard_word(str(table.get("extends", "")), shipped_names())
    if name is None:
        return {}
    beneath = shipped_layer(name).table
    keys = {key: value for key, value in beneath.items() if key not in ("name", "description")}
    return overlaid(inherited(beneath), keys)


def file_to_send(game: Game) -> OwnFile:
    """The scenario with the box's figures inside it, so that another player's verdicts agree."""
    name, data = game.recipe[:2]
    if data is None:
        name, data = f"{name}-with-box.toml", written({"format": FORMAT, "name": name, "extends": name})
    box = scenario_table(game.box, "box") if game.box.strip() else {}
    return OwnFile(name, written(with_box(scenario_table(data, name), box), data))
