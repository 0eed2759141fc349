"""GS 4.4 and 4.6."""

import pytest

from tests.pool_helpers import cited, full, listing, only, pool_json, report_on

UPGRADES = [(0, 0), (5, 0), (6, 1), (7, 1), (8, 2), (9, 2), (10, 3), (11, 3), (12, 4), (18, 4)]


def factors(counts):
    return sum(int(label[0]) * count for label, count in counts.items())


@pytest.mark.parametrize(("steps", "upgraded"), UPGRADES)
@pytest.mark.parametrize(
    ("power", "small", "large", "total"),
    [("Italy", "2-5 armor", "3-5 armor", 48), ("France", "3-5 armor", "4-5 armor", 72)],
)
def test_research_upgrades_the_last_armor_units_for_free(power, small, large, total, steps, upgraded):
    pool = pool_json(power, full(power, armor=(2, 2), research={"armor": steps}))
    assert (pool["all"].get(small, 0), pool["all"].get(large, 0)) == (4 - upgraded, upgraded)
    assert pool["allowable"].get(large, 0) == min(2, upgraded)
    assert pool["counted_brps"] == total


@pytest.mark.parametrize(("power", "cite"), [("Italy", "GS 4.42A"), ("France", "GS 4.62A")])
def test_there_is_no_fifth_armor_unit(power, cite):
    assert cite in cited(report_on(power, listing(6, (5,), (4,), (3,))))


def test_italian_infantry_is_four_factors_in_any_counters():
    pool = pool_json("Italy", full("Italy", choices={"threes_at_start": 2, "twos_at_start": 1}))
    at_start, allowable, _ = only(pool, "infantry")
    assert (at_start, factors(allowable)) == ({"3-3 infantry": 2, "2-3 infantry": 1}, 8)


def test_a_given_counter_mix_bounds_italian_infantry():
    mix = "2 x 3-3 infantry, 4 x 2-3 infantry, 2 x 1-3 infantry"
    pool = pool_json("Italy", full("Italy", infantry_counters=mix))
    assert [pool["all"][f"{size}-3 infantry"] for size in (3, 2, 1)] == [2, 4, 2]
    assert "GS 4.43A" in cited(report_on("Italy", full("Italy", infantry_counters="5 x 3-3 infantry")))


@pytest.mark.parametrize(
    ("infantry", "left"), [((2, 1, 1), [8, 4, 3]), ((2, 2), [8, 7, 0]), ((4,), [15, 0, 0])]
)
def test_an_italian_shipyard_costs_the_latest_infantry_factor(infantry, left):
    pool = pool_json("Italy", full("Italy", shipyards=3, infantry=infantry, air=(2, 1)))
    assert ([factors(each) for each in only(pool, "infantry")], pool["counted_brps"]) == (left, 48)


def test_three_italian_air_units_can_all_become_aaf():
    """The example of GS 4.14, when the first, and then the first two, have arrived."""
    for air, allowable in [((0, 1, 2), 1), ((0, 2, 1), 2)]:
        pool = pool_json("Italy", listing(5, (3,), (4,), air, shipyards=2))
        assert only(pool, "A") == [{}, {"AAF": allowable}, {"AAF": 4 - allowable}]


def test_a_leftover_squadron_may_be_a_nas_or_wait():
    table = listing(5, (4,), (5,), (0, 1), shipyards=2)
    assert pool_json("Italy", table)["allowable"] == {"AAF": 1, "NAS": 1}
    waiting = pool_json("Italy", table | {"choices": {"nas_allowable": 0, "nas_delayed": 0}})
    assert (waiting["delayed"], waiting["counted_brps"]) == ({"air squadron": 1}, 40)


@pytest.mark.parametrize(("steps", "airborne"), [(11, 0), (12, 1), (18, 1)])
def test_the_second_axis_specialized_result_is_italian(steps, airborne):
    pool = pool_json("Italy", full("Italy"), Germany={"research": {"specialized_units": steps}})
    assert (pool["allowable"].get("airborne", 0), pool["counted_brps"]) == (airborne, 48)


@pytest.mark.parametrize("power", ["Italy", "France"])
def test_no_air_transports_or_bombers(power):
    research = {"air_transport": 6, "strategic_bombers": 18}
    assert pool_json(power, full(power, research=research))["all"] == pool_json(power, full(power))["all"]


def test_the_first_french_air_unit_brings_infantry():
    pool = pool_json("France", full("France"))
    assert pool["at_start"] == {"3-5 armor": 1, "2-3 infantry": 9, "1-3 infantry": 3, "AAF": 1}
    assert pool["allowable"] == {"3-5 armor": 3, "2-3 infantry": 6, "AAF": 4}


@pytest.mark.parametrize(
    ("steps", "left", "replacements"),
    [(6, [9, 3, 3], 3), (7, [9, 3, 3], 2), (8, [9, 3, 2], 3), (13, [9, 3, 0], 2), (18, [9, 0, 0], 3)],
)
def test_the_maginot_line_costs_infantry(steps, left, replacements):
    keys = {"research": {"maginot_line": steps}, "replacements": {"active": 4, "reserve": 3}}
    pool = pool_json("France", full("France", infantry=(3, 1, 1), **keys))
    assert [each.get("2-3 infantry", 0) for each in only(pool, "2-3")] == left
    assert (pool["at_start"]["replacement"], pool["allowable"]["replacement"]) == (4, replacements)
    assert pool["counted_brps"] == 72


def test_the_maginot_line_takes_1_3_units_only_for_want_of_others():
    pool = pool_json("France", listing(1, (0,), (1,), (1,), research={"maginot_line": 14}))
    assert pool["all"] == {"1-3 infantry": 1, "AAF": 1}
    too_long = listing(1, (0,), (1,), (1,), research={"maginot_line": 16})
    assert "GS 4.65" in cited(report_on("France", too_long))
