"""The inputs of the four jobs, and our answers to them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, NamedTuple

from benchmarks.tiling import tiled
from setup_solver import api
from setup_solver.game.board import Board
from setup_solver.game.rule import Limit, Near, Rule, Selection
from setup_solver.game.scenario import Scenario
from setup_solver.game.setup import Position, Setup
from setup_solver.game.units import Unit
from setup_solver.rules.findings import LEGAL

HISTORICAL = "historical-1939"
LARGE = 10
SEED = 1
CONFLICT_NATION = "Russia"
_CONFLICT_UNIT = Unit("infantry", 2)
# Whose counter of which type goes from where to where, to break a rule.
_DISPLACEMENTS = (
    ("Russia", "armor", ("Siberia", "Mongolia", "Tannu Tuva"), "Moscow"),
    ("Germany", "infantry", ("Germany",), "Paris"),
    ("Britain", "AAF", ("Britain",), "Burma"),
    ("Italy", "BB", ("Italy",), "Milan"),
    ("Canada", "infantry", ("Atlantic U.S. box",), "London"),
    ("Poland", "infantry", ("Poland",), "Berlin"),
)


def historical() -> Scenario:
    """Loaded anew, and with a board of its own, on which nothing has been worked out yet."""
    scenario = api.load_scenario(HISTORICAL)
    return replace(scenario, board=Board(scenario.board.hex_rows, scenario.board.area_rows))


def synthetic(size: int) -> Scenario:
    return tiled(api.load_scenario(HISTORICAL), size)


class Given(NamedTuple):
    scenario: Scenario
    setup: Setup


def _displaced(scenario: Scenario, setup: Setup) -> Setup:
    counts, board = setup.counts(), scenario.board
    for nation, unit_type, origins, goal in _DISPLACEMENTS:
        origin = board.region(origins)
        start = next(
            each
            for each in +counts
            if (each.nation, each.unit.type) == (nation, unit_type)
            and origin.holds(board.places[each.place])[0]
        )
        counts[start] -= 1
        counts[Position(nation, start.unit, board.spellings[goal])] += 1
    return Setup.from_counts(counts)


def _conflicting_rule(scenario: Scenario, setup: Setup) -> Rule:
    """Asks for one more counter near Moscow than the Siberian garrison leaves."""
    in_europe = sum(
        each.counters
        for each in setup.placements
        if (each.nation, each.unit) == (CONFLICT_NATION, _CONFLICT_UNIT)
        and scenario.board.places[each.place].kind == "hex"
    )
    label = scenario.nations[CONFLICT_NATION].label(_CONFLICT_UNIT)
    chosen = Selection((CONFLICT_NATION,), units=(label,), near=(Near(("Moscow",), 4),))
    return Rule(
        "hold-moscow", "Russia holds the approaches to Moscow", selection=chosen, min=Limit(in_europe + 1)
    )


@dataclass(frozen=True)
class Case:
    """Each method gives a new scenario, so that no run gains by what an earlier run remembered."""

    name: str
    load: Callable[[], Scenario]
    legal_setup: Setup

    def legal(self) -> Given:
        return Given(self.load(), self.legal_setup)

    def checked_before(self) -> Given:
        """The same scenario has just judged another sheet, as when a player mends one."""
        scenario = self.load()
        is_legal(Given(scenario, _displaced(scenario, self.legal_setup)))
        return Given(scenario, self.legal_setup)

    def broken(self) -> Given:
        return Given(self.load(), _displaced(self.load(), self.legal_setup))

    def empty(self) -> Given:
        return Given(self.load(), Setup())

    def conflicting(self) -> Given:
        scenario = self.load()
        return Given(
            replace(scenario, rules=(*scenario.rules, _conflicting_rule(scenario, self.legal_setup))), Setup()
        )


@cache
def case_of(size: int | None = None) -> Case:
    """The real scenario, or a synthetic one of so many copies."""

    def load() -> Scenario:
        return synthetic(size) if size else historical()

    scenario = load()
    return Case(scenario.name, load, Setup(_one_setup(Given(scenario, Setup())).placements))


def is_legal(given: Given) -> bool:
    return api.check(given.setup, given.scenario).verdict == LEGAL


def _one_setup(given: Given) -> Setup:
    return api.generate(given.scenario, seed=SEED).first()


def _fewest_moves(given: Given) -> int | None:
    mended = api.fix(given.setup, given.scenario)
    return mended.cost if mended.optimal else None


def _conflict(given: Given) -> set[str]:
    return {finding.rule for finding in api.generate(given.scenario, seed=SEED).conflict}


class Job(NamedTuple):
    name: str
    given: Callable[[Case], Given]
    ours: Callable[[Given], Any]


CHECK = Job("check", Case.legal, is_legal)
CHECK_AGAIN = Job("check, rules already compiled", Case.checked_before, is_legal)
ONE_SETUP = Job("one varied setup", Case.empty, _one_setup)
FEWEST_MOVES = Job("fewest moves", Case.broken, _fewest_moves)
CONFLICT = Job("minimal conflict", Case.conflicting, _conflict)
JOBS = (CHECK, ONE_SETUP, FEWEST_MOVES, CONFLICT)
