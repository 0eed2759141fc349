import pytest

from tests.opening_help import WEST, opening, value


def points(result, power):
    return result[f"powers.{power}.rps"].value, result[f"powers.{power}.dps"].value


def test_the_basic_allotments():
    result = opening(last_turn="Spring 1937", purges=30)
    powers = ("Germany", "Italy", "Britain", "France", "Russia")
    assert [points(result, power) for power in powers] == [(8, 3), (2, 2), (6, 3), (3, 2), (6, 3)]


@pytest.mark.parametrize(("purges", "expected"), [(0, (3, 0)), (19, (4, 1)), (20, (5, 2)), (33, (6, 3))])
def test_cohesion_sets_russias_allotments(purges, expected):
    assert points(opening(last_turn="Fall 1938", purges=purges), "Russia") == expected


def test_a_spring_start_adds_points_for_brps_and_warsaw():
    germany = {"mobilizations": 12, "tile_points": 0}
    keys = {"at_war": ["Italy", "France"], "aggressions": ["Poland"], "poland": "conquered"}
    # 120 + 5 + 25 BRPs.
    assert points(opening(last_turn="Winter 1938", germany=germany, **keys), "Germany") == (8 + 3, 3 + 1 + 1)


def test_a_spring_start_adds_a_point_for_athens():
    italy = {"mobilizations": 6, "tile_points": 0, "colony_brps": 0}
    keys = {"at_war": WEST, "aggressions": ["Greece"], "conquest_brps": {"Greece": 1}}
    assert points(opening(last_turn="Winter 1938", italy=italy, **keys), "Italy") == (2 + 1, 2 + 1)


def test_a_spring_start_needs_the_brp_level():
    assert "britain.mobilizations" in opening(last_turn="Winter 1938")["powers.Britain.rps"].needs


@pytest.mark.parametrize(
    ("last_turn", "general", "american"),
    [
        ("Fall 1938", "not before 1939", "none"),
        ("Winter 1938", "permitted now", "none"),
        ("Winter 1939", "first made up for 1939", "those of 1940 are"),
        ("Winter 1940", "first made up for 1939, then 1940", "those of 1940 and 1941"),
    ],
)
def test_the_first_year_decides_general_research_and_american_points(last_turn, general, american):
    assert value("general_research", last_turn=last_turn) == general
    assert value("united_states.points", last_turn=last_turn).startswith(american)


@pytest.mark.parametrize(("split", "year"), [(False, 1939), (True, 1937)])
def test_splitting_the_atom_allows_early_atomic_research(split, year):
    assert value("atomic_research_from", last_turn="Spring 1937", atom_split=split) == year
