"""The `[war]` table: the first turn's attacks, and the order of setup."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from setup_solver.files.scenarios.layers import Layer, Problems
from setup_solver.game.board import Board
from setup_solver.game.errors import nearest
from setup_solver.game.nations import find_nation, shipped_nations
from setup_solver.game.shapes import KeyPath, shown
from setup_solver.game.stated_war import StatedWar
from setup_solver.rules.language.names import as_list

_ATTACKS, _ORDER = ("war", "attacks"), ("war", "setup_order")


def read_war(layers: Sequence[Layer], board: Board, problems: Problems) -> StatedWar:
    """Each of the two lists comes whole from the last layer that gives it."""
    attacks, order = None, tuple[str, ...]()
    for layer in layers:
        if layer.get(*_ATTACKS) is not None:
            attacks = tuple(_attack(layer, index, board, problems) for index, _ in layer.entries(*_ATTACKS))
        if layer.get(*_ORDER) is not None:
            order = _names(layer, _ORDER, (word for _, word in layer.entries(*_ORDER)), problems)
    return StatedWar(attacks, order)


def _attack(
    layer: Layer, index: int, board: Board, problems: Problems
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    def side(key: str, countries: Board | None = None) -> tuple[str, ...]:
        path = (*_ATTACKS, index, key)
        if not (words := as_list(layer.get(*path))):
            problems.at(layer, path, "is an empty list. Name a nation.")
        return _names(layer, path, words, problems, countries)

    attackers, defenders = side("attackers"), side("defenders", board)
    for name in (name for name in defenders if name in attackers):
        problems.at(layer, (*_ATTACKS, index, "defenders"), f"has {name}, which is also an attacker.")
    return attackers, defenders


def _names(
    layer: Layer, path: KeyPath, words: Iterable[str], problems: Problems, countries: Board | None = None
) -> tuple[str, ...]:
    """Nations in their standard spelling; given a board, also its countries that have no army."""
    names: list[str] = []
    for word in words:
        nation, country = find_nation(word), countries and countries.standard_spelling(word)
        name = nation.name if nation else country if countries and country in countries.countries else None
        if name is None:
            message = f"names no known nation: {shown(word)}."
            problems.at(layer, path, message, nearest(word, shipped_nations()))
        elif name in names:
            problems.at(layer, path, f"has {name} twice.")
        else:
            names.append(name)
    return tuple(names)
