"""Reads a scenario's `[gathering_storm]` table."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from setup_solver.files.scenarios.end_state.keys import END_STATE_SHAPE, ITALIAN_CONQUESTS, end_state_template
from setup_solver.files.scenarios.end_state.powers import prequel_turns, read_power_state
from setup_solver.game.board import Board
from setup_solver.game.data import load_table
from setup_solver.game.end_state import (
    AXIS_POWERS,
    EUROPEAN_POWERS,
    SIDES,
    TRADE_PACT_FLAGS,
    EndState,
    GameTurn,
    Influence,
)
from setup_solver.game.errors import fold, nearest
from setup_solver.game.nations import shipped_nations
from setup_solver.game.shapes import Flaw, KeyPath, shown
from setup_solver.game.units import units_from_table

__all__ = ["END_STATE_SHAPE", "end_state_template", "read_end_state"]

_CHANGES = {"add": 1, "remove": -1, "keep": 0}
_TAKEN_AS_GIVEN = (
    *("aggression_index", "poland", "polish_resistance", "yugoslavia_split", "turns_since_yugoslavia_fell"),
    *("conquest_brps", "unfinished", "pact_level", "pact_territory_brps", "pact_economic_concessions"),
    *("purges", "turns_at_full_cohesion", "atom_split"),
)


def read_end_state(table: Mapping[str, Any], board: Board) -> tuple[EndState | None, list[Flaw]]:
    """The end state in a table that fits `END_STATE_SHAPE`, or else every fault in it."""
    reader = _Reader(table)
    powers, targets = _nation_spellings(EUROPEAN_POWERS), _aggression_spellings()
    states = {}
    for power in EUROPEAN_POWERS:
        if (key := power.lower()) in table:
            states[power], flaws = read_power_state(power, table[key])
            reader.flaws += [flaw._replace(path=(key, *flaw.path)) for flaw in flaws]
    state = EndState(
        powers=states,
        last_turn=reader.last_turn(),
        at_war=reader.names("at_war", powers, "a European major power"),
        preemptive=next(iter(reader.names("preemptive", powers, "a European major power") or ()), None),
        preemptive_against=reader.names("preemptive_against", powers, "a European major power"),
        aggressions=reader.names("aggressions", targets, "the target of an aggression"),
        war_over=reader.names("war_over", targets, "the target of an aggression") or (),
        unbuilt={country: units_from_table(units) for country, units in table.get("unbuilt", {}).items()},
        pact_concessions=reader.concessions(board),
        minors=reader.minors(),
        wars=reader.wars(),
        **{key: table[key] for key in _TAKEN_AS_GIVEN if key in table},
    )
    if "yugoslavia_split" not in table and _flags_show_split(state):
        state = replace(state, yugoslavia_split=True)
    flaws = reader.flaws or _contradictions(state, table)
    return (None if flaws else state), flaws


def _attacks_yugoslavia(state: EndState) -> bool:
    return state.completed("Yugoslavia") or "Yugoslavia" in state.under_attack


def _flags_show_split(state: EndState) -> bool:
    """Croatia and Serbia can hold flags only as separate states (GS 7.81, 7.91)."""
    in_successors = state.influences("Croatia") or state.influences("Serbia")
    return bool(in_successors) and not state.influences("Yugoslavia") and not _attacks_yugoslavia(state)


def _nation_spellings(names: Iterable[str]) -> dict[str, str]:
    nations = shipped_nations()
    return {spelling: name for name in names for spelling in (name, *nations[name].aliases)}


def _aggression_spellings() -> dict[str, str]:
    tables = load_table("opening")
    return {**{name: name for name in tables["aggression"]}, **tables["aggression_alias"]}


class _Reader:
    """Turns the user's spellings into the standard ones, and gathers the faults."""

    def __init__(self, table: Mapping[str, Any]) -> None:
        self.table = table
        self.flaws: list[Flaw] = []

    def name(self, word: str, spellings: Mapping[str, str], what: str, path: KeyPath) -> str | None:
        wanted = fold(word)
        found = spellings.get(word) or next(
            (spellings[each] for each in spellings if fold(each) == wanted), None
        )
        if found is None:
            close = nearest(word, spellings)
            self.flaws.append(
                Flaw(path, f"has {shown(word)}, which is not {what}.", close and spellings[close])
            )
        return found

    def names(self, key: str, spellings: Mapping[str, str], what: str) -> tuple[str, ...] | None:
        if key not in self.table:
            return None
        value = self.table[key]
        if isinstance(value, str):
            found = [self.name(value, spellings, what, (key,))]
        else:
            found = [self.name(word, spellings, what, (key, index)) for index, word in enumerate(value)]
        return tuple(dict.fromkeys(filter(None, found)))

    def last_turn(self) -> GameTurn | None:
        if "last_turn" not in self.table:
            return None
        names = prequel_turns()
        turns = dict(zip(names, names, strict=True))
        if str(turn := GameTurn.parse(self.table["last_turn"])) in turns:
            return turn
        found = self.names("last_turn", turns, f"a turn from {names[0]} to {names[-1]}")
        return GameTurn.named(found[0]) if found else None

    def wars(self) -> dict[str, tuple[str, ...]] | None:
        if "wars" not in self.table:
            return None
        enemies = _nation_spellings(each for each in EUROPEAN_POWERS if each not in AXIS_POWERS)
        what = "Britain, France or Russia"
        return {
            power: tuple(filter(None, (self.name(word, enemies, what, ("wars", power)) for word in words)))
            for power, words in self.table["wars"].items()
        }

    def concessions(self, board: Board) -> tuple[str, ...] | None:
        if "pact_concessions" not in self.table:
            return None
        hexes = [name for name in load_table("opening")["pact"]["hexes"] if name in board.places]
        eastern = {spot.area for spot in board.spots_in(board.fronts(["eastern"]).possible)}
        valued = board.area_masks.keys() & load_table("opening")["pact"]["least_brps"].keys()
        areas = sorted(eastern - {"Germany", "East Prussia", "European Russia"} | valued)
        spellings = {name: name for name in (*areas, "Baltic States", *hexes)}
        names = self.names("pact_concessions", spellings, "an area or a hex that the Pact can give Russia")
        groups = {"Baltic States": board.countries.get("Baltic States", [])}
        return tuple(dict.fromkeys(area for name in names or () for area in groups.get(name, [name])))

    def minors(self) -> dict[str, tuple[Influence, ...]] | None:
        if "minors" not in self.table:
            return None
        rows = load_table("minors")["country"]
        spellings = _nation_spellings(name for name, row in rows.items() if "alignment" in row)
        minors: dict[str, tuple[Influence, ...]] = {}
        for word, value in self.table["minors"].items():
            path: KeyPath = ("minors", word)
            country = self.name(word, spellings, "a minor country in which flags count (GS 7.21)", path)
            if isinstance(value, list):
                found = [self.influence(entry, (*path, index)) for index, entry in enumerate(value)]
            else:
                found = [self.influence(value, path)]
            if len(found) > 1 and {each.side for each in found} != {"allies", "russia"}:
                self.flaws.append(
                    Flaw(path, "can hold two sides' flags only for allies and russia (GS 7.23B).")
                )
            if country in minors:
                self.flaws.append(Flaw(path, f"lists {country} a second time."))
            if country:
                minors[country] = tuple(found)
        return minors

    def influence(self, entry: Mapping[str, Any], path: KeyPath) -> Influence:
        side, flags, choice = entry["side"], entry["flags"], entry.get("forces", "keep")
        owner = entry.get("owner", SIDES[side][0])
        owner = self.name(owner, _nation_spellings(SIDES[side]), f"on the side {side}", (*path, "owner"))
        if isinstance(choice, str):
            choice = [choice, choice if flags >= TRADE_PACT_FLAGS else "keep"]
        first, second = (_CHANGES[word] for word in [*choice, "keep", "keep"][:2])
        return Influence(side, flags, owner or "", (first, second), entry.get("roll"), entry.get("brps"))


def _contradictions(state: EndState, table: Mapping[str, Any]) -> list[Flaw]:
    """Keys that cannot both be meant. What the rules forbid is left to the opening report."""
    flaws = []

    def refuse(wrong: object, key: str, message: str) -> None:
        if wrong and key in table:
            flaws.append(Flaw((key,), message))

    rows = load_table("opening")["aggression"]
    done = {part for name in rows if state.completed(name) for part in (name, rows[name].get("includes"))}
    for key, targets in (("war_over", state.war_over), ("unfinished", state.unfinished)):
        for target in targets:
            refuse(target in done, key, f"has {target}, but `aggressions` shows that one as completed.")
    for power, each in state.powers.items():
        if any(each.mobilized.values()) and state.last_turn is None:
            refuse(True, power.lower(), "gives turns of mobilization, which need `last_turn`.")
    no_poland = state.aggressions is not None and "Poland" not in state.aggressions
    refuse(no_poland, "poland", 'needs "Poland" in `aggressions`.')
    for key in ("pact_concessions", "pact_territory_brps", "pact_economic_concessions"):
        refuse(table.get(key) and not state.has_pact, key, "needs `pact_level`; without it there is no Pact.")
    refuse(not state.preemptive, "preemptive_against", "needs `preemptive`, the power that declared war.")
    for target in state.preemptive_against or ():
        friendly = state.preemptive and (target in AXIS_POWERS) == (state.preemptive in AXIS_POWERS)
        refuse(friendly, "preemptive_against", f"has {target}, which is no enemy of {state.preemptive}.")
    fighting = {
        each for power, enemies in (state.wars or {}).items() if enemies for each in (power, *enemies)
    }
    refuse(fighting != set(state.at_war or ()), "wars", "must name exactly the powers that `at_war` lists.")
    for country in ITALIAN_CONQUESTS:
        stray = country in state.unbuilt and country not in state.unfinished
        refuse(stray, "unbuilt", f"has {country}, which is not in `unfinished`.")
    refuse(
        state.yugoslavia_split and _attacks_yugoslavia(state),
        "yugoslavia_split",
        "cannot go with an attack on Yugoslavia.",
    )
    return flaws
