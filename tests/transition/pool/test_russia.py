"""GS 4.7."""

import pytest

from tests.pool_helpers import cited, full, listing, only, pool_json, report_on


def russian(**changes):
    return pool_json("Russia", full("Russia", **changes))


def infantry(counts):
    return [counts.get(f"{size}-3 infantry", 0) for size in (3, 2, 1)]


@pytest.mark.parametrize(
    ("idle", "counters"),
    [(0, [2, 6, 16]), (1, [3, 8, 17]), (2, [4, 10, 18]), (3, [5, 12, 19]), (4, [6, 14, 20])],
)
def test_infantry_grows_with_each_idle_factory(idle, counters):
    pool = pool_json("Russia", listing(5 + idle, (4 + idle,), (4 + idle,), (7 + idle,)))
    assert (infantry(pool["at_start"]), pool["counted_brps"]) == (counters, 100 + 20 * idle)


@pytest.mark.parametrize(("reserve", "options"), [(1, [8, 9]), (2, [16, 17, 18]), (3, [25, 26])])
def test_each_of_the_first_four_infantry_units_is_8_or_9_factors(reserve, options):
    pool = pool_json("Russia", listing(5, (4,), (4 - reserve, reserve), (7,)))
    assert next(each["options"] for each in pool["choices"] if each["name"] == "unbuilt_factors") == options


def test_the_player_says_which_counters_are_unbuilt():
    choices = {"unbuilt_factors": 9, "threes_allowable": 0, "twos_allowable": 0}
    pool = pool_json("Russia", listing(5, (4,), (3, 1), (7,), choices=choices))
    assert (infantry(pool["at_start"]), infantry(pool["allowable"])) == ([2, 6, 7], [0, 0, 9])


def civilian(**changes):
    return full("Russia", mobilizations=11, armor=(8, 0, 2), infantry=(8, 1, 1), air=(10, 3), **changes)


def test_a_civilian_factory_gives_a_4_5_and_two_3_3_units():
    pool = pool_json("Russia", civilian())
    assert pool["delayed"] == {"4-5 armor": 2, "3-3 infantry": 2}
    assert (infantry(pool["allowable"]), pool["counted_brps"]) == ([2, 0, 0], 220)


def test_5_6_armor_needs_two_results_and_defers_infantry():
    choices = {"armor_5_6_delayed": 1}
    pool = pool_json("Russia", civilian(research={"armor": 12}, choices=choices))
    assert pool["delayed"] == {"5-6 armor": 1, "4-5 armor": 1, "3-3 infantry": 1, "1-3 infantry": 1}
    assert pool["counted_brps"] == 220
    assert "GS 4.72C" in cited(report_on("Russia", civilian(research={"armor": 11}, choices=choices)))


@pytest.mark.parametrize("remnant", ["", ", 1-3 infantry"])
def test_a_claim_may_leave_out_a_deferred_factor(remnant):
    at_start = "8 x 3-5 armor, 6 x 3-3 infantry, 14 x 2-3 infantry, 20 x 1-3 infantry, 20 AAF"
    claim = (at_start, "2 x 3-3 infantry, 5 AAF, airborne", f"5-6 armor, 4-5 armor, 3-3 infantry{remnant}")
    assert report_on("Russia", civilian(research={"armor": 12}), *claim).verdict == "legal"


@pytest.mark.parametrize(
    ("research", "added"),
    [
        ({}, {"airborne": 1, "AAF": 5}),
        ({"specialized_units": 6}, {"airborne": 2, "AAF": 4}),
        ({"specialized_units": 12}, {"airborne": 3, "AAF": 4}),
        ({"specialized_units": 18}, {"airborne": 3, "AAF": 4}),
        ({"air_transport": 6}, {"airborne": 1, "AAF": 4, "air transport": 1}),
        ({"strategic_bombers": 18}, {"airborne": 1, "AAF": 5, "strategic bomber": 1}),
    ],
)
def test_research_adds_allowable_builds(research, added):
    pool = russian(research=research)
    assert {unit: count for unit, count in pool["allowable"].items() if not unit[0].isdigit()} == added
    assert (pool["at_start"]["AAF"], pool["counted_brps"]) == (16, 180)


def test_excess_purges_add_free_infantry():
    pool = russian(purge_infantry=3)
    assert (only(pool, "3-3")[1], pool["counted_brps"]) == ({"3-3 infantry": 5}, 180)


@pytest.mark.parametrize(
    ("table", "cite"),
    [
        (listing(9, (8,), (8,), (12,)), "GS 4.75A"),
        (listing(9, (9,), (7,), (11,)), "GS 4.72B"),
        (listing(5, (4,), (5,), (6,)), "GS 4.73B"),
        (listing(5, (4,), (3,), (8,)), "GS 4.73A"),
        (listing(11, (10,), (8,), (15,)), "GS 4.73D"),
        (listing(4, (2,), (4,), (6,)), "GS 4.73"),
    ],
)
def test_impossible_end_states(table, cite):
    assert cite in cited(report_on("Russia", table))
