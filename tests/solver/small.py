"""Scenarios small enough to list every setup, drawn with random house rules."""

from collections import Counter
from functools import cache
from itertools import combinations_with_replacement, product
from typing import NamedTuple

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from setup_solver.game.setup import Placement, Position, Setup
from setup_solver.game.units import AIRBASE
from setup_solver.rules.compile import compile_rules
from setup_solver.rules.evaluate import Evaluator
from tests.support import scenario_of


def seeded(examples):
    return settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )


class World(NamedTuple):
    nation: str
    toml: str
    # Every place open to the nation, and one that is not.
    places: tuple[str, ...]
    closed: str
    selectors: tuple[str, ...]
    airbases: int = 0


def _east_prussia(forces, airbases=0):
    lost = "".join(
        f'{area} = "neutral"\n' for area in ("Germany", "Austria", "Sudetenland", "Czechoslovakia")
    )
    bounds = f"[bounds.airbases-germany]\nmax = {airbases}\n"
    return f'[forces.germany]\nat_start = "{forces}"\n[control]\n{lost}{bounds}'


_PRUSSIAN_HEXES = ("J36", "J37", "K35", "K36")
WORLDS = (
    World(
        "Germany",
        _east_prussia("2 x 4-6 armor, 3 x 3-3 infantry, airborne"),
        _PRUSSIAN_HEXES,
        "M35",
        ("ground", "armor", "infantry"),
    ),
    World(
        "Germany",
        _east_prussia("5 AAF, 2 NAS, CVL Graf Zeppelin", 1),
        _PRUSSIAN_HEXES,
        "M35",
        ("air", "AAF"),
        1,
    ),
    World(
        "India",
        '[forces.india]\nat_start = "3 x 2-2 infantry, 2 x 1-2 infantry"\n',
        ("India", "Ceylon", "India box", "Burma", "Malaya", "Singapore"),
        "Hong Kong",
        ("infantry", "1-2 infantry", "2-2 infantry"),
    ),
)


@st.composite
def _counts(draw, world, placed, shares):
    """A count with its bound, as the keys of a TOML table."""
    keys = {"nations": [world.nation], "units": [draw(st.sampled_from(world.selectors))]}
    if placed:
        keys[_places_key(world)] = draw(_places(world))
    keys["measure"] = repr(draw(st.sampled_from(["units", "factors"])))
    bounds = [*range(5 if placed else 3), *["{ percent = 30 }", "{ percent = 50 }"] * shares]
    keys[draw(st.sampled_from(["min", "max"]))] = draw(st.sampled_from(bounds))
    if "armor" in world.selectors and draw(st.integers(0, 4)) == 0:
        keys["zoc"] = "true"
    return [f"{key} = {value}" for key, value in keys.items()]


def _places_key(world):
    return "areas" if world.nation == "India" else "places"


def _places(world):
    return st.lists(st.sampled_from(world.places), min_size=1, max_size=3, unique=True)


@st.composite
def _clauses(draw, world, placed, shares, depth=2):
    form = draw(st.sampled_from(["count", "count", "count", "any_of", "all_of"])) if depth else "count"
    if form == "count":
        return draw(_counts(world, placed, shares))
    branches = (", ".join(draw(_clauses(world, placed, shares, depth - 1))) for _ in range(2))
    return [f"{form} = [{', '.join(f'{{ {each} }}' for each in branches)}]"]


@st.composite
def house_rules(draw, world, most=3, shares=True):
    rules = []
    for number in range(draw(st.integers(0, most))):
        by_hex = world.nation != "India" and draw(st.integers(0, 3)) == 0
        lines = [f'id = "house-{number}"', *draw(_clauses(world, not by_hex, shares))]
        lines += ['each = "hex"', f"places = {draw(_places(world))}"] if by_hex else []
        rules.append("[[rule]]\n" + "".join(f"{line}\n" for line in lines))
    return "".join(rules)


@st.composite
def small_scenarios(draw, most_rules=3):
    world = draw(st.sampled_from(WORLDS))
    return world, scenario_of(world.toml + draw(house_rules(world, most_rules)))


@st.composite
def sheets(draw, world, scenario, whole=True):
    """The nation's counters anywhere; if whole, with perhaps one too many or too few of a kind."""
    placements = []
    for unit, count in scenario.forces[world.nation].at_start.items():
        number = (
            count + draw(st.sampled_from([0, 0, 0, 0, -1, 1]))
            if whole
            else draw(st.integers(0, min(count, 2)))
        )
        for _ in range(number):
            place = draw(st.sampled_from([*world.places * 4, world.closed]))
            placements.append(Placement(world.nation, unit, place, 1, len(placements) + 1))
    return Setup(tuple(placements), (world.nation,))


def arrangements(nation, units, places, airbases=0):
    """Every way to stand the counters, and up to so many airbases, on the places."""
    options = [
        [(unit, each) for each in combinations_with_replacement(places, n)] for unit, n in units.items()
    ]
    options.append(
        [(AIRBASE, each) for n in range(airbases + 1) for each in combinations_with_replacement(places, n)]
    )
    for choice in product(*options):
        yield Counter(Position(nation, unit, place) for unit, each in choice for place in each)


@cache
def _within_the_rulebook(world):
    scenario = scenario_of(world.toml)
    setups = arrangements(world.nation, scenario.forces[world.nation].at_start, world.places, world.airbases)
    return list(filter(Evaluator(compile_rules(scenario, [world.nation])).is_legal, setups))


def legal_setups(world, scenario):
    return list(
        filter(Evaluator(compile_rules(scenario, [world.nation])).is_legal, _within_the_rulebook(world))
    )


def counters_between(before, after):
    """The counters to move, add or remove: a move mends one missing and one spare counter of a kind."""
    spare, missing = Counter(), Counter()
    for totals, difference in ((spare, before - after), (missing, after - before)):
        for position, number in difference.items():
            totals[position.nation, position.unit] += number
    return (spare | missing).total()
