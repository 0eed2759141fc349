"""End states and claims for the force pool tests, written as a scenario would write them."""

import tomllib
from collections import Counter
from dataclasses import replace

from setup_solver.files.scenarios.end_state.powers import power_shape, read_power_state
from setup_solver.files.units.lists import read_units
from setup_solver.game.board import shipped_board
from setup_solver.game.end_state import EUROPEAN_POWERS, EndState
from setup_solver.game.facts import default_facts
from setup_solver.game.forces import Forces
from setup_solver.game.nations import shipped_nations
from setup_solver.game.scenario import Scenario
from setup_solver.game.units import EUROPE
from setup_solver.rules.compile import compile_rules
from setup_solver.rules.language import rulebook
from setup_solver.transition.pool import convert_pools, pool_report, powers_forces


def listing(mobilizations, armor, infantry, air, **keys):
    """A power's table. Each count is (active, reserve, delayed), or the start of that."""
    counts = {"armor": armor, "infantry": infantry, "air": air}
    states = ("active", "reserve", "delayed")
    lists = {name: dict(zip(states, each, strict=False)) for name, each in counts.items()}
    return {"mobilizations": mobilizations, **lists, **keys}


# Fully mobilized powers. How the units divide between active and reserve is illustrative.
FULL = {
    "Germany": listing(15, (5, 9), (9, 6), (10, 5), shipyards=2, research={"armor": 12}),
    "Italy": listing(6, (2, 2), (2, 2), (2, 2), shipyards=2),
    "Britain": listing(8, (3, 3), (1, 1), (7, 7), shipyards=3, research={"armor": 6}),
    "France": listing(6, (1, 3), (3, 2), (1, 2)),
    "Russia": listing(9, (6, 2), (6, 2), (8, 3)),
}


def full(power, **changes):
    """A full table with some keys changed; counts may be given as tuples, and None drops a key."""
    table = FULL[power] | changes
    for key in ("armor", "infantry", "air"):
        if isinstance(table[key], tuple):
            table[key] = dict(zip(("active", "reserve", "delayed"), table[key], strict=False))
    return {key: value for key, value in table.items() if value is not None}


def without_units(power, **changes):
    return full(power, armor=None, infantry=None, air=None, **changes)


def state_of(power, table):
    table = tomllib.loads(table) if isinstance(table, str) else table
    assert not list(power_shape(power).flaws(table))
    state, flaws = read_power_state(power, table)
    assert not flaws
    return state


def units(power, text):
    counts = Counter()
    for unit, count in read_units(text, shipped_nations()[power], EUROPE) if text else ():
        counts[unit] += count
    return counts


def forces(power, at_start, allowable="", delayed="", complete=True):
    later = {None: units(power, delayed)} if delayed else {}
    return Forces(units(power, at_start), units(power, allowable), later, complete)


def scenario_of(tables, claims=None, aggressions=None):
    end_state = EndState(
        {name: state_of(name, each) for name, each in tables.items()}, aggressions=aggressions
    )
    return scenario_with(end_state, claims or {})


def scenario_with(end_state, claims):
    pools = dict.fromkeys(EUROPEAN_POWERS, Forces(complete=False)) | powers_forces(end_state, claims)
    scenario = Scenario("test", shipped_board(), shipped_nations(), default_facts(), pools, {}, ())
    return replace(scenario, end_state=end_state, claims=claims)


def pool_for(scenario, power, placed, unfinished=False):
    """The counters with which a sheet that shows these is compared."""
    rules = tuple(rule for rule in rulebook() if rule.each == "counter")
    allowances = compile_rules(replace(scenario, rules=rules), [power]).allowances
    chosen = allowances.chosen_for({(power, unit): count for unit, count in placed.items()}, unfinished)
    return +Counter({**allowances.holdings.at_hand(power), **{unit: n for (_, unit), n in chosen.items()}})


def pool_json(power, table, aggressions=None, **partners):
    """The power's pool from an end state that must be legal."""
    pools = convert_pools(scenario_of({power: table, **partners}, aggressions=aggressions))
    assert pools.report.verdict == "legal", pools.report.violations
    return pools.to_json()["pools"][power]


def report_on(power, table, *claim, **options):
    """The report on an end state, and on the At Start, allowable and delayed lists if they are given."""
    return pool_report(
        scenario_of({power: table}, {power: forces(power, *claim, **options)} if claim else {})
    )


def cited(report):
    return {cite for finding in report.violations for cite in finding.cites}


def only(pool, word):
    """The At Start, allowable and delayed counts of the units whose label holds a word."""
    states = ("at_start", "allowable", "delayed")
    return [{label: count for label, count in pool[state].items() if word in label} for state in states]
