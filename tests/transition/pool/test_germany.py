"""GS 4.3."""

import pytest

from tests.pool_helpers import cited, full, listing, only, pool_json, report_on

GAINS = ("Rhineland", "Austria", "Czechoslovakia")


def german(aggressions=None, **changes):
    return pool_json("Germany", full("Germany", **changes), aggressions)


def squadrons(counts):
    return 3 * counts.get("AAF", 0) + counts.get("NAS", 0) + counts.get("air squadron", 0)


def test_the_historical_choices_give_300_brps():
    pool = german()
    assert pool["at_start"] == {"4-6 armor": 5, "3-3 infantry": 18, "AAF": 20}
    assert pool["allowable"] == {
        **{"4-6 armor": 7, "2-6 armor": 2, "3-3 infantry": 14, "1-3 infantry": 2},
        **{"airborne": 1, "AAF": 10},
    }
    assert pool["counted_brps"] == pool["required_brps"] == 300


@pytest.mark.parametrize(
    ("steps", "heavy"), [(0, 0), (5, 0), (6, 6), (7, 7), (9, 9), (11, 11), (12, 12), (15, 12)]
)
def test_research_limits_4_6_armor(steps, heavy):
    pool = german(research={"armor": steps})
    assert (pool["all"].get("4-6 armor", 0), pool["all"].get("3-6 armor", 0)) == (heavy, 12 - heavy)
    assert pool["counted_brps"] == 300


def test_a_third_armor_result_adds_a_free_3_6():
    pool = german(research={"armor": 18})
    assert only(pool, "3-6") == [{}, {"3-6 armor": 1}, {}]
    assert (pool["all"]["4-6 armor"], pool["counted_brps"]) == (12, 300)


def test_3_6_armor_comes_into_play_first():
    assert only(german(armor=(5, 6, 3), choices={"armor_3_6": 7}), "armor") == [
        {"3-6 armor": 5},
        {"4-6 armor": 2, "3-6 armor": 2, "2-6 armor": 2},
        {"4-6 armor": 3},
    ]


def test_twelve_3_6_units_bring_24_brps_of_other_units():
    before, after = german()["all"], german(research={})["all"]
    assert (after["3-3 infantry"] - before["3-3 infantry"], squadrons(after) - squadrons(before)) == (4, 12)


def test_remnant_infantry_is_unbuilt():
    pool = german(choices={"armor_3_6": 5})
    assert only(pool, "infantry")[:2] == [{"3-3 infantry": 19}, {"3-3 infantry": 14, "1-3 infantry": 4}]


def test_the_factors_of_3_6_armor_may_be_1_3_units():
    pool = german(choices={"armor_3_6": 3, "threes_at_start": 0})
    assert only(pool, "infantry")[0] == {"3-3 infantry": 18, "1-3 infantry": 3}


@pytest.mark.parametrize(
    ("first", "second", "threes", "aaf"), [(0, 0, 14, 10), (1, 0, 13, 11), (1, 1, 12, 12)]
)
def test_each_2_6_brings_infantry_or_air(first, second, threes, aaf):
    allowable = german(choices={"first_2_6_air": first, "second_2_6_air": second})["allowable"]
    assert (allowable["3-3 infantry"], allowable["1-3 infantry"], allowable["AAF"]) == (threes, 2, aaf)


def test_a_delayed_unit_is_a_2_6_if_the_reserve_lacks_two():
    pool = german(armor=(10, 1, 3))
    assert pool["delayed"] == {"4-6 armor": 2, "2-6 armor": 1, "3-3 infantry": 1, "1-3 infantry": 1}


def test_infantry_arrives_before_air_and_air_before_armor():
    choices = {"second_2_6_air": 1, "infantry_arrived": 1}
    assert german(armor=(10, 1, 3), choices=choices)["delayed"] == {"4-6 armor": 2, "2-6 armor": 1, "AAF": 1}
    arrived = german(armor=(10, 1, 3), choices=choices | {"air_arrived": 1})
    assert arrived["delayed"] == {"4-6 armor": 2, "2-6 armor": 1}
    too_soon = full("Germany", armor=(10, 1, 3), choices={"infantry_arrived": 0, "air_arrived": 1})
    assert "GS 4.15A" in cited(report_on("Germany", too_soon))


@pytest.mark.parametrize(
    ("research", "added", "aaf"),
    [
        ({"specialized_units": 5}, {"airborne": 1}, 10),
        ({"specialized_units": 6}, {"airborne": 2}, 9),
        ({"specialized_units": 12}, {"airborne": 2}, 9),
        ({"specialized_units": 18}, {"airborne": 3}, 9),
        ({"air_transport": 5}, {}, 10),
        ({"air_transport": 6}, {"air transport": 1}, 9),
        ({"strategic_bombers": 17}, {}, 10),
        ({"strategic_bombers": 18}, {"strategic bomber": 1}, 10),
    ],
)
def test_research_adds_allowable_builds(research, added, aaf):
    pool = german(research={"armor": 12} | research)
    kinds = ("airborne", "air transport", "strategic bomber")
    assert {kind: pool["allowable"][kind] for kind in kinds if kind in pool["all"]} == {"airborne": 1} | added
    assert (pool["allowable"]["AAF"], pool["counted_brps"]) == (aaf, 300)


def test_italy_may_list_the_axis_research():
    italy = {"research": {"air_transport": 6, "specialized_units": 6}}
    allowable = pool_json("Germany", full("Germany"), Italy=italy)["allowable"]
    assert (allowable["airborne"], allowable["air transport"]) == (2, 1)


@pytest.mark.parametrize(
    ("air", "aaf"), [((14, 1), [28, 1, 0]), ((14, 0, 1), [28, 0, 1]), ((15,), [29, 0, 0])]
)
def test_unbuilt_squadrons_go_before_delayed_and_then_active_ones(air, aaf):
    pool = german(air=air, research={"armor": 12, "air_transport": 6})
    assert [each.get("AAF", 0) for each in only(pool, "AAF")] == aaf


def test_a_third_shipyard_is_five_brps_and_three_squadrons():
    pool = german(shipyards=3, armor=(5, 8), choices={"shipyard_squadrons_at_start": 6})
    assert (pool["at_start"]["AAF"], pool["allowable"]["AAF"], pool["counted_brps"]) == (22, 9, 300)
    late = german(shipyards=3, armor=(5, 8), choices={"new_shipyard_air_delayed": 1})
    assert late["delayed"] == {"AAF": 1}


def test_danzig_taken_peacefully_adds_ten_brps_of_allowable_builds():
    pool = german((*GAINS, "Danzig Corridor"))
    added = {unit: count - german()["allowable"][unit] for unit, count in pool["allowable"].items()}
    assert {unit: count for unit, count in added.items() if count} == {
        "3-3 infantry": 1,
        "1-3 infantry": 1,
        "AAF": 2,
    }
    assert pool["counted_brps"] == pool["required_brps"] == 310


@pytest.mark.parametrize(("steps", "turns", "most"), [(0, [], 0), (6, [4], 4), (12, [5, 2], 7)])
def test_training_limits_at_start_nas(steps, turns, most):
    keys = {"research": {"armor": 12, "naval_air_training": steps}, "naval_air_turns": turns}
    assert german(**keys, choices={"nas_at_start": most})["at_start"].get("NAS", 0) == most
    assert "GS 4.34D" in cited(
        report_on("Germany", full("Germany", **keys, choices={"nas_at_start": most + 1}))
    )


def test_the_nas_of_a_cvl_are_at_start_as_far_as_training_allows():
    pool = german(research={"armor": 12, "naval_air_training": 6}, naval_air_turns=[3], cvls=2)
    assert pool["at_start"]["NAS"] == 3
    assert pool["allowable"]["NAS"] >= 1


def test_active_squadrons_become_unbuilt_nas_if_a_cvl_needs_them():
    pool = german(air=(15,), launched="3 x CVL")
    assert (pool["at_start"]["AAF"], pool["allowable"]["NAS"], "NAS" in pool["at_start"]) == (28, 6, False)


@pytest.mark.parametrize(
    ("table", "cite"),
    [
        (full("Germany", air=(10, 6)), "GS 4.36A"),
        (full("Germany", armor=(13, 1)), "GS 4.32G"),
        (full("Germany", shipyards=4, armor=(5, 7)), "GS 4.35B"),
        (listing(16, (5, 9), (9, 8), (10, 6), shipyards=3), "GS 5.21"),
        (full("Germany", research={"armor": 8}, choices={"armor_3_6": 3}), "GS 4.32C"),
    ],
)
def test_impossible_end_states(table, cite):
    assert cite in cited(report_on("Germany", table))
