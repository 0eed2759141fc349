"""GS 4.5."""

import pytest

from tests.pool_helpers import cited, full, listing, only, pool_json, report_on


def british(**changes):
    return pool_json("Britain", full("Britain", **changes))


def squadrons(pool):
    states = ("at_start", "allowable", "delayed")
    return [3 * pool[state].get("AAF", 0) + pool[state].get("NAS", 0) for state in states]


def test_a_full_pool_is_128_brps():
    # Active: 2 + 6 x 5 from air, 6 extra and 3 from armor, less 3 for the bomber, is 38 squadrons.
    # Reserve: 35 from air, 3 from infantry and 1 from armor, less 6 for two 4-5 units, is 33.
    pool = british(choices={"nas_at_start": 8})
    assert pool["at_start"] == {
        **{"2-5 armor": 3, "3-4 infantry": 2, "1-3 infantry": 3},
        **{"AAF": 10, "NAS": 8, "strategic bomber": 1},
    }
    assert pool["allowable"] == {"4-5 armor": 2, "2-5 armor": 1, "3-4 infantry": 1, "AAF": 11}
    assert pool["counted_brps"] == 128


@pytest.mark.parametrize(("steps", "upgraded"), [(6, 0), (7, 0), (8, 1), (9, 1), (10, 2), (11, 3), (12, 4)])
def test_the_armor_ladder(steps, upgraded):
    pool = british(research={"armor": steps})
    assert [pool["all"].get(f"{size}-5 armor", 0) for size in (2, 3, 4)] == [4 - upgraded, upgraded, 2]
    assert pool["at_start"].get("2-5 armor", 0) == min(3, 4 - upgraded)
    assert pool["counted_brps"] == 128


def test_without_research_there_are_three_armor_units():
    assert only(british(research={"armor": 5}, armor=(3,), air=(7, 10)), "armor") == [
        {"2-5 armor": 3},
        {},
        {},
    ]
    assert "GS 4.52A" in cited(report_on("Britain", full("Britain", research={}, armor=(4,), air=(7, 9))))


def test_the_second_infantry_unit_needs_the_eighth_mobilization():
    assert "GS 4.53B" in cited(report_on("Britain", full("Britain", mobilizations=7, air=(7, 4))))
    assert british(mobilizations=7, infantry=(1,), air=(7, 5))["counted_brps"] == 112


def test_remnants_become_nas_once_the_last_air_has_arrived():
    assert british()["allowable"]["NAS"] == 2
    assert "GS 4.54C" in cited(
        report_on("Britain", full("Britain", choices={"nas_at_start": 6, "nas_allowable": 0}))
    )


def test_extra_squadrons_may_be_allowable():
    assert squadrons(british(choices={"extra_squadrons_at_start": 0, "nas_at_start": 8})) == [32, 39, 0]


def test_4_5_armor_costs_delayed_air_unless_that_came_later():
    assert squadrons(british(air=(7, 4, 3), choices={"nas_at_start": 8})) == [38, 24, 9]
    spared = {"nas_at_start": 8, "squadrons_lost_from_delayed": 0}
    assert squadrons(british(air=(7, 4, 3), choices=spared)) == [38, 18, 15]
    assert "GS 4.15B" in cited(
        report_on("Britain", full("Britain", armor=(3, 1, 2), air=(7, 4, 3), choices=spared))
    )


def test_each_cvl_needs_two_at_start_nas():
    hull = {"ship": "CVL", "row": 2, "season": "Fall"}
    assert british(launched="CVL Hermes", under_construction=[hull])["at_start"]["NAS"] == 10


def test_the_bomber_and_the_carriers_nas_are_at_start_even_with_little_active_air():
    pool = pool_json("Britain", listing(2, (1,), (1,), (1, 1), shipyards=3))
    assert (pool["at_start"]["NAS"], pool["at_start"]["strategic bomber"], pool["counted_brps"]) == (6, 1, 32)
    assert "GS 4.54C" in cited(report_on("Britain", listing(2, (1,), (1,), (1, 1), shipyards=3, cvls=1)))


def test_research_adds_allowable_builds():
    research = {"armor": 6, "air_transport": 6, "strategic_bombers": 18, "specialized_units": 18}
    pool = british(research=research, choices={"commandos": 1, "chindits": 1, "nas_at_start": 8})
    added = ("air transport", "strategic bomber", "airborne", "commando", "Chindit")
    assert [pool["allowable"][unit] for unit in added] == [1] * 5
    assert (pool["allowable"]["AAF"], pool["counted_brps"]) == (10, 128)


def test_a_fourth_shipyard_is_five_brps_and_nothing_else():
    pool = british(shipyards=4, air=(7, 6), choices={"nas_at_start": 8})
    assert (squadrons(pool), pool["counted_brps"]) == ([38, 28, 0], 128)
