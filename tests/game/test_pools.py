import pytest

from setup_solver.game.data import load_table
from setup_solver.game.facts import default_facts, known_facts
from setup_solver.game.forces import Forces
from setup_solver.game.nations import shipped_nations
from setup_solver.game.pools import commonwealth_forces, with_additions
from setup_solver.game.units import units_from_table


def pool(nation, **changes):
    facts = default_facts() | changes
    return with_additions(
        dict.fromkeys(shipped_nations(), Forces(complete=False)) | commonwealth_forces(facts), facts
    )[nation]


def listed(nation, part, **changes):
    return shipped_nations()[nation].listing(getattr(pool(nation, storm_over_asia=True, **changes), part))


def test_the_classic_forces():
    australia, india = pool("Australia"), pool("India")
    assert australia.at_start == units_from_table({"2-2 infantry": 1, "1-2 infantry": 3, "CA": 4, "DD": 2})
    assert australia.delayed == {5: units_from_table({"2-2 infantry": 2, "1-2 infantry": 1, "AAF": 2})}
    assert india == Forces(at_start=units_from_table({"2-2 infantry": 4, "1-2 infantry": 4}))
    assert pool("South Africa") == Forces(at_start=units_from_table({"3-4 infantry": 1, "1-3 infantry": 3}))
    assert not australia.allowable
    assert not australia.producible


@pytest.mark.parametrize(("steps", "armor"), [(5, "3-5 armor"), (6, "4-5 armor")])
def test_canadian_armor_follows_british_research(steps, armor):
    infantry = units_from_table({"3-4 infantry": 1})
    expected = Forces(at_start=infantry, delayed={5: infantry, 7: units_from_table({armor: 1})})
    assert pool("Canada", british_armor_steps=steps) == expected


@pytest.mark.parametrize(
    ("steps", "small", "allowable"),
    [
        (5, 0, ""),
        (6, 1, ""),
        (8, 1, ""),
        (9, 1, "2-2 infantry"),
        (11, 1, "2-2 infantry"),
        (12, 1, "3-2 infantry, 2-2 infantry"),
    ],
)
def test_army_research(steps, small, allowable):
    facts = {"australian_army_steps": steps, "indian_army_steps": steps}
    assert listed("Australia", "at_start", **facts) == f"2-2 infantry, {2 + small} x 1-2 infantry, CA2"
    assert listed("India", "at_start", **facts) == f"4 x 2-2 infantry, {3 + small} x 1-2 infantry"
    assert listed("Australia", "allowable", **facts) == listed("India", "allowable", **facts) == allowable


@pytest.mark.parametrize(
    ("steps", "ships"),
    [
        (2, "CA2"),
        (3, "CA4"),
        (5, "CA4"),
        (6, "CA4, DD2"),
        (9, "CA6, DD2"),
        (11, "CA6, DD2"),
        (12, "CA6, DD4"),
    ],
)
def test_light_ship_research(steps, ships):
    assert listed("Australia", "at_start", australian_light_ship_steps=steps).endswith(f"infantry, {ships}")


@pytest.mark.parametrize(
    ("nation", "fact"), [("Australia", "australian_air_steps"), ("India", "indian_air_steps")]
)
@pytest.mark.parametrize("steps", range(19))
def test_three_squadrons_make_an_aaf_and_a_remnant_needs_production(nation, fact, steps):
    whole, remnant = divmod(steps // 2, 3)
    assert listed(nation, "allowable", **{fact: steps}) == (f"{whole} AAF" if whole else "")
    assert listed(nation, "producible", **{fact: steps}) == ("1 AAF" if remnant else "")


def test_each_level_of_naval_air_research_gives_a_squadron():
    assert listed("Australia", "allowable", australian_naval_air_steps=7) == "3 NAS"


@pytest.mark.parametrize("nation", ["Australia", "India"])
@pytest.mark.parametrize(
    ("flags", "facts", "producible"),
    [
        (0, {"turn": 10}, ""),
        (0, {"turn": 11}, "2-2 infantry, 3 x 1-2 infantry"),
        (0, {"turn": 4, "spring_1942_turn": 4}, "2-2 infantry, 3 x 1-2 infantry"),
        (1, {}, "1-2 infantry"),
        (2, {}, "1-2 infantry"),
        (3, {}, "2-2 infantry, 1-2 infantry"),
        (4, {"britain_japan_war": True}, "2-2 infantry, 3 x 1-2 infantry"),
    ],
)
def test_flags_change_only_the_timing_of_production(nation, flags, facts, producible):
    assert listed(nation, "producible", **{f"british_flags_{nation.lower()}": flags}, **facts) == producible


@pytest.mark.parametrize("fact", ["australian_shipbuilding_steps", "indian_shipbuilding_steps"])
def test_nine_steps_of_shipbuilding_allow_the_named_ships(fact):
    assert not pool("Australia", **{fact: 8}).producible
    assert pool("Australia", **{fact: 9}).producible == dict.fromkeys(shipped_nations()["Australia"].ships, 1)


@pytest.mark.parametrize(("steps", "chindits"), [(5, 0), (6, 1), (11, 1), (12, 2)])
def test_chindits_join_the_british_pool_without_completing_it(steps, chindits):
    britain = pool("Britain", chindit_steps=steps)
    assert britain.allowable == (units_from_table({"Chindit": chindits}) if chindits else {})
    assert not britain.complete


def test_every_row_is_cited_and_depends_on_known_facts():
    for row in load_table("forces")["forces"]:
        when = row.get("when", {})
        assert row["cites"]
        assert all(set(each) <= set(known_facts()) for each in (when if isinstance(when, list) else [when]))
