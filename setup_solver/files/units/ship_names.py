"""Finds a ship by the name that a player gives it."""

from __future__ import annotations

import difflib
import re
from collections.abc import Collection
from functools import cache

from setup_solver.files.typography import shown
from setup_solver.files.units.words import UNDER_CONSTRUCTION, find_type
from setup_solver.game.errors import InputError, Problem, fold
from setup_solver.game.nations import Nation, find_nation, shipped_nations
from setup_solver.game.units import Unit, unit_types

_TITLE = re.compile(r"^(?:(?:the|h\.?m\.?a?\.?s|u\.?s\.?s|kms|dkm|ijn|admiral|adm)\b\.? ?)+", re.IGNORECASE)
# An unknown name this like a known one is more likely a slip than another ship.
_SLIP = 0.82


def _key(name: str) -> str:
    return fold(_TITLE.sub("", name)).replace("ue", "u")


def _short_forms(name: str) -> tuple[str, ...]:
    """`Q. Elizabeth`, `Elizabeth` and `QE`."""
    first, *rest = name.split() or [""]
    if not rest:
        return ()
    initials = "".join(word[0] for word in (first, *rest))
    return " ".join((first[0], *rest)), rest[-1], *(() if find_type(initials) else (initials,))


@cache
def _owners() -> dict[str, str]:
    return {_key(ship.name): each.name for each in shipped_nations().values() for ship in each.ships}


def is_ship_name(name: str) -> bool:
    """Whether the rules give some nation a ship of this name."""
    return _key(name) in _owners()


@cache
def _names_in_prose() -> re.Pattern[str]:
    names = {
        form
        for nation in shipped_nations().values()
        for ship in nation.ships
        for form in (ship.name, ship.name.upper())
    }
    return re.compile(rf"\b(?:{'|'.join(sorted(name for name in names if not find_nation(name)))})\b")


def ships_named(text: str) -> list[str]:
    """The ships in a sentence. Only capitals tell the Revenge from revenge."""
    return _names_in_prose().findall(text)


class Fleet:
    """A nation's named ships."""

    def __init__(self, nation: Nation, known: Collection[Unit]) -> None:
        self.nation = nation
        ships = [unit for unit in (*nation.ships, *known) if unit.name]
        self.by_name = {ship.name: ship for ship in ships}
        self._by_key = {_key(ship.name): ship for ship in ships if _key(ship.name)}
        self._by_short_form: dict[str, set[Unit]] = {}
        for ship in self.by_name.values():
            for form in _short_forms(ship.name):
                self._by_short_form.setdefault(_key(form), set()).add(ship)
        self._sizes = {(unit.type, unit.factor) for unit in (*nation.ships, *known)}
        self._met: dict[str, Unit] = {}

    def knows(self, ship: Unit) -> bool:
        return self.by_name.get(ship.name) == ship

    def find(self, name: str, *, quoted: bool = False) -> Unit | None:
        """The known ship of that name. One that belongs to another nation is an error."""
        key = _key(name)
        if ship := self.by_name.get(name) or self._by_key.get(key) or self._met.get(name.casefold()):
            return ship
        if owner := _owners().get(key):
            raise InputError(f"{shown(name)} is a ship of {owner}, not of {self.nation.name}.")
        # Quotation marks say that a single word is the whole name.
        whole = not key or (quoted and not re.search(r"[ .]", name))
        fits = set() if whole else self._by_short_form.get(key, set())
        return next(iter(fits)) if len(fits) == 1 else None

    def ship(self, kind: str, factor: int | None, name: str, *, quoted: bool) -> Unit:
        """The ship of a stated type, which need not be a known one."""
        if name and (ship := self.find(name, quoted=quoted)):
            if ship.type != kind or factor not in (None, ship.factor):
                label = self.nation.label(ship)
                message = f"{shown(ship.name)} is a {label}, not a {kind}{factor or ''}."
                raise InputError(Problem(message, suggestion=f"{label} {ship.name}"))
            return ship
        if name and not quoted:
            self._refuse_doubtful(kind, name)
        fixed = unit_types()[kind].factor
        if fixed and factor not in (None, fixed):
            raise InputError(Problem(f"Every {kind} has {fixed} factors.", suggestion=kind))
        # A ship with a new name may be of a new class too, but `3 PBs` are those that the nation has.
        sizes = [size for each, size in self._sizes if each == kind and not name]
        if not (size := fixed or factor or (sizes[0] if len(sizes) == 1 else None)):
            raise InputError(f"{shown(f'{kind} {name}')} needs its factors, as in {kind}3.")
        return Unit(kind, size, name)

    def meet(self, unit: Unit) -> Unit:
        """Note a ship that only the text being read names, so that a second mention is the same ship."""
        if not unit.name or self.knows(unit):
            return unit
        return self._met.setdefault(unit.name.casefold(), unit)

    def _refuse_doubtful(self, kind: str, name: str) -> None:
        """A name must not swallow the next unit for want of a comma, nor hide a misspelt ship."""
        words = name.split()
        runs = [" ".join(words[at : at + size]) for size in (1, 2) for at in range(len(words))]
        misfit = re.search(r"[\d:\"“”]| - ", name) or UNDER_CONSTRUCTION.search(name)
        if misfit or any(find_type(run) or _key(run) in self._by_key for run in runs):
            raise InputError(
                f"{shown(name)} does not look like one ship's name. "
                "Put a comma between units, or the name in quotation marks."
            )
        alike = [key for key, ship in self._by_key.items() if ship.type == kind]
        if close := difflib.get_close_matches(_key(name), alike, n=1, cutoff=_SLIP):
            message = f"Unknown ship {shown(name)}. If it is a new one, put its name in quotation marks."
            raise InputError(Problem(message, suggestion=self._by_key[close[0]].name))
