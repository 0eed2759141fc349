import pytest

from setup_solver.game.errors import InputError
from setup_solver.game.terrain import shipped_terrain
from tests.support import scenario_of

TERRAIN = shipped_terrain()


def test_hexsides_join_neighbors_and_capitals_are_cities():
    assert all(other in TERRAIN.neighbors(one) for one, other in TERRAIN.sides)
    assert all(TERRAIN.hexes[name].cities for name in (*TERRAIN.capitals.values(), *TERRAIN.objectives))


def test_a_strait_is_crossed_but_carries_no_zone_of_control():
    assert "DD22" in TERRAIN.land_neighbors("DD21")
    assert "DD22" not in TERRAIN.zone_of_control("DD21")
    assert TERRAIN.land_neighbors("AA7") == ("Z8",)  # AWAW 73.41


def test_landlocked_hexes():
    assert [TERRAIN.is_landlocked(name) for name in ("H47", "J35", "K33")] == [True, False, False]


def test_a_scenario_corrects_the_ground():
    scenario = scenario_of(
        '[map.hexes]\nm34 = { terrain = "Forest", objective = true }\nP33 = { capital = true }\n'
        '[map.hexsides]\n"M35/M36" = "water"\n"m35-m34" = "land"\n[map.forts]\n"M35/N35" = "fortress"'
    )
    terrain = scenario.terrain
    assert terrain.ground("M34").is_rough
    assert ("M34" in terrain.objectives, terrain.capitals["Poland"]) == (True, "P33")
    assert ("M35" in terrain.land_neighbors("M36"), terrain.side("M34", "M35")) == (False, "land")
    assert terrain.forts == {("M35", "N35"): "fortress"}
    assert "M35/M36" in scenario.remarks[0]
    assert TERRAIN.side("M34", "M35") == "river"


def test_a_capital_and_objective_goes_with_its_city():
    terrain = scenario_of('[map.hexes]\nD38 = { moved_here = ["Stockholm"] }').terrain
    assert terrain.capitals["Sweden"] == "D38"
    assert {"D38", "E38"} & set(terrain.objectives) == {"D38"}


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('M35 = "river"', "is not a hexside"),
        ('"M35/M37" = "river"', "do not touch"),
        ('"A1/A2" = "river"', "not a land hex"),
        ('"M35/M36" = "rivre"', "must be one of"),
    ],
)
def test_a_bad_hexside_is_named(line, message):
    with pytest.raises(InputError, match=message):
        scenario_of(f"[map.hexsides]\n{line}")
