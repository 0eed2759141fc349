"""Reads one power's table in a Gathering Storm end state."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from functools import cache
from typing import Any

from setup_solver.files.units.lists import read_units
from setup_solver.game.data import load_table
from setup_solver.game.errors import InputError, nearest
from setup_solver.game.nations import shipped_nations
from setup_solver.game.power_state import (
    MOST_STEPS,
    RESEARCH_PROJECTS,
    STEPS_PER_RESULT,
    Counts,
    Hull,
    PowerState,
)
from setup_solver.game.shapes import Either, Flaw, KeyPath, ListOf, Shape, Table, Text, Whole, shown
from setup_solver.game.turns import SEASONS, GameTurn
from setup_solver.game.units import EUROPE, Unit, unit_from_label

_MOST = 99
_UNIT_TYPES = ("armor", "infantry", "air")
_OWN_PROJECTS = {"maginot_line": "France", "west_wall": "Germany"}


def prequel_turns() -> list[str]:
    """The turns in which an end state may lie."""
    calendar = load_table("opening")["calendar"]
    years = range(GameTurn.named(calendar["first_turn"]).year, calendar["last_year"] + 1)
    return [f"{season} {year}" for year in years for season in SEASONS]


def _launchable(power: str) -> list[str]:
    nation = shipped_nations()[power]
    fixed = set(map(unit_from_label, load_table("pools")["power"][power]["ships"]))
    return [nation.phrase(ship, 1) for ship in nation.ships if ship not in fixed]


def _counts_shape(about: str, dated: bool = True) -> Table:
    delayed = "Mobilized, but not yet in the force pool (GS 4.13)"
    turns = Either(
        (Whole(0, _MOST), ListOf(Text(examples=prequel_turns), _MOST)),
        about=f'{delayed}: a number, or the turn in which each was mobilized, such as ["Winter 1938"]',
    )
    states = {
        "active": Whole(0, _MOST, about="Active when war breaks out: At Start (GS 4.21)"),
        "reserve": Whole(0, _MOST, about="In reserve: allowable builds (GS 4.22)"),
        "delayed": turns if dated else Whole(0, _MOST, about=delayed),
    }
    return Table(states, about=about)


def _keys_of_one_power(power: str) -> dict[str, Shape]:
    keys: dict[str, Shape] = {}
    if power in ("Germany", "Italy", "Britain"):
        keys["cvls"] = Whole(
            0, 20, title="CVLs", about="CVLs launched or laid down in Gathering Storm; each needs two NAS"
        )
    if power in ("Germany", "Italy"):
        about = "Turns played after the first, and after the second, naval air training result"
        keys["naval_air_turns"] = ListOf(Whole(0, 40), 2, about=about)
    if power == "Italy":
        keys["infantry_counters"] = Text(about="Every infantry counter that Italy's force pool can hold")
    if power == "Russia":
        most = load_table("pools")["power"][power]["infantry"]["purge_most"]
        keys["purge_infantry"] = Whole(0, most, about="3-3 infantry added by excess purge events (GS 4.73E)")
    return keys


@cache
def power_shape(power: str) -> Shape:
    """The keys of `[gathering_storm.POWER]`."""
    research = {
        project: Whole(0, MOST_STEPS, title=load_table("research")["labels"].get(project, ""))
        for project in RESEARCH_PROJECTS
    }
    choices = {
        key: Whole(0, 999, about=f"{about} ({cite})")
        for key, (cite, about) in load_table("pools")["choices"][power].items()
    }
    hull = {
        "ship": Text(examples=lambda: _launchable(power), about='The ship, such as "BB4 Littorio"'),
        "row": Whole(1, 9, about="Its row in the shipyard"),
        "season": Text(SEASONS, about="Its column in the shipyard"),
    }
    keys: dict[str, Shape] = {
        "mobilizations": Whole(0, _MOST, about="Mobilizations made, with those that the power starts with"),
        "last_mobilization": Text(
            examples=prequel_turns, about='The turn of the latest mobilization, such as "Spring 1939"'
        ),
        "shipyards": Whole(0, 9, about="Shipbuilding points, with those that the power starts with"),
        **{name: _counts_shape(f"Gathering Storm {name} units") for name in _UNIT_TYPES},
        "research": Table(research, about="Steps of research by project; six steps make a result"),
        "tile_points": Whole(0, 999, about="Unused tile points and saved shipbuilding points (GS 1.4)"),
        "support": Whole(-_MOST, _MOST, about="The support level when war breaks out (GS 5.45)"),
        "colony_brps": Whole(
            0, 999, title="Colony BRPs", about="BRPs of the power's European colonies (GS 5.41A)"
        ),
        "replacements": Either(
            (Whole(0, _MOST), _counts_shape("", dated=False)),
            about="Replacements; a plain number means all At Start",
        ),
        "launched": Text(
            examples=lambda: _launchable(power),
            about='Named ships launched in Gathering Storm, or "" for none (GS 4.82)',
        ),
        "under_construction": ListOf(
            Table(hull, required=tuple(hull)), 40, about="Named ships still in the shipyard (GS 4.822)"
        ),
        **_keys_of_one_power(power),
        "choices": Table(choices, about="Fixes choices that the conversion leaves open; `pool` lists them"),
    }
    return Table(keys, about=f"{power} at the end of Gathering Storm")


class _Reader:
    """Reads the values that a shape cannot judge, and gathers their faults."""

    def __init__(self, power: str) -> None:
        self.power = power
        self.flaws: list[Flaw] = []

    def units(self, text: str, path: KeyPath, wanted: str) -> dict[Unit, int]:
        try:
            listed = read_units(text, shipped_nations()[self.power], EUROPE) if text.strip() else []
        except InputError as error:
            self.flaws += [Flaw(path, each.message, each.suggestion) for each in error.problems]
            return {}
        units = Counter[Unit]()
        for unit, count in listed:
            units[unit] += count
        if not all(unit.matches(wanted) for unit in units):
            self.flaws.append(Flaw(path, f"may list only {wanted} counters, not {shown(text)}."))
            return {}
        return dict(units)

    def ships(self, text: str, path: KeyPath, taken: set[str]) -> dict[Unit, int]:
        """Named ships; `taken` holds the names already in use, and gains these."""
        ships = self.units(text, path, "named ship")
        for ship, count in ships.items():
            if ship.name and (ship.name in taken or count > 1):
                self.flaws.append(Flaw(path, f"gives {self.power} a second ship named {shown(ship.name)}."))
            taken.add(ship.name)
        return ships

    def fleet(self, table: Mapping[str, Any]) -> dict[str, Any]:
        taken = {unit_from_label(ship).name for ship in load_table("pools")["power"][self.power]["ships"]}
        launched = self.ships(table["launched"], ("launched",), taken) if "launched" in table else None
        hulls = [
            Hull(ship, row["row"], row["season"])
            for index, row in enumerate(table.get("under_construction", ()))
            for ship in Counter(self.ships(row["ship"], ("under_construction", index), taken)).elements()
        ]
        return {"launched": launched, "under_construction": tuple(hulls)}

    def turn(self, text: str, path: KeyPath) -> GameTurn | None:
        turn = GameTurn.parse(text)
        if str(turn) in prequel_turns():
            return turn
        message = f'must be a turn such as "Spring 1939", not {shown(text)}.'
        self.flaws.append(Flaw(path, message, nearest(text, prequel_turns())))
        return None

    def counts(self, table: Mapping[str, Any]) -> dict[str, Any]:
        """The units of each type, and the turns of mobilization of those delayed."""
        found, mobilized = {}, {}
        for key in filter(table.__contains__, (*_UNIT_TYPES, "replacements")):
            states = {"active": table[key]} if isinstance(table[key], int) else dict(table[key])
            if isinstance(names := states.get("delayed"), list):
                turns = (self.turn(name, (key, "delayed", index)) for index, name in enumerate(names))
                mobilized[key], states["delayed"] = tuple(sorted(filter(None, turns))), len(names)
            found[key] = Counts(**states)
        return {**found, "mobilized": mobilized}

    def check_research(self, state: PowerState) -> None:
        for project, owner in _OWN_PROJECTS.items():
            if state.steps(project) and owner != self.power:
                self.flaws.append(Flaw(("research", project), f"is a project of {owner} alone."))
        turns, results = state.naval_air_turns, state.steps("naval_air_training") // STEPS_PER_RESULT
        if len(turns) == 1 < results:
            message = "needs a second number: the turns played after the second result."
            self.flaws.append(Flaw(("naval_air_turns",), message))
        elif any(turns[results:]):
            message = "counts turns after a result that research.naval_air_training does not reach."
            self.flaws.append(Flaw(("naval_air_turns",), message))
        elif list(turns) != sorted(turns, reverse=True):
            message = "has more turns after the second result than after the first."
            self.flaws.append(Flaw(("naval_air_turns",), message))


def read_power_state(power: str, table: Mapping[str, Any]) -> tuple[PowerState, list[Flaw]]:
    """Read a table that fits `power_shape`. The flaws' paths start inside the table."""
    reader = _Reader(power)
    values = {**table, **reader.fleet(table), "naval_air_turns": tuple(table.get("naval_air_turns", ()))}
    values |= reader.counts(table)
    if "last_mobilization" in table:
        last = reader.turn(table["last_mobilization"], ("last_mobilization",))
        values["last_mobilization"] = str(last) if last else None
    if "infantry_counters" in table:
        counters = reader.units(table["infantry_counters"], ("infantry_counters",), "infantry")
        values["infantry_counters"] = counters
    state = PowerState(**values, counts_cvls="cvls" in table)
    reader.check_research(state)
    return state, reader.flaws


def power_template(power: str) -> str:
    """The lines that go under `[gathering_storm.POWER]` in a blank end state."""
    shape, rules = power_shape(power), load_table("pools")["power"][power]
    assert isinstance(shape, Table)
    blanks = {
        "mobilizations": str(rules["factories"][0]),
        "last_mobilization": '"Spring 1939"',
        "shipyards": str(rules.get("shipyards", {}).get("initial", 0)),
        **dict.fromkeys(_UNIT_TYPES, "{ active = 0, reserve = 0, delayed = 0 }"),
        "research": "{ armor = 0, specialized_units = 0 }",
        "replacements": "{ active = 0, reserve = 0 }",
        "launched": '""',
        "under_construction": "[]",
        "naval_air_turns": "[0, 0]",
        "infantry_counters": '"9 x 3-3 infantry, 9 x 2-3 infantry, 9 x 1-3 infantry"',
        "choices": "{}",
    }
    return "".join(f"# {key} = {blanks.get(key, 0)}  # {each.about}\n" for key, each in shape.keys.items())
