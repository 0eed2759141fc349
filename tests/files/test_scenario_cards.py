"""What a scenario card can add to the game or take from it. Every figure here is illustrative."""

import pytest

import setup_solver as api
from setup_solver.game.errors import InputError
from setup_solver.game.units import Unit
from tests.support import scenario_of, setup_of

WING = Unit("AAF", 5)
WINGS = """
[counters]
"air wing" = { type = "AAF", factor = 5, nations = ["Germany"] }
[forces.germany]
at_start = "2 x air wing, 3 AAF"
[bounds.airbases-germany]
max = 0
"""


def checked(sheet, toml, *settings):
    scenario = scenario_of(toml, *settings)
    return api.check(setup_of(sheet, scenario), scenario)


def broken(sheet, toml, *settings):
    return [each.rule for each in checked(sheet, toml, *settings).report.violations]


def test_a_host_admits_its_guests_alone_and_keeps_its_own_army():
    hosts = '[hosts]\nRumania = ["Germany"]'
    assert broken("Germany\n Bucharest: 3-3 infantry", hosts) == []
    assert broken("Italy\n Bucharest: 3-3 infantry", hosts) == ["territory"]
    assert api.generate(scenario_of(hosts), nations="Rumania", seed=1).verdict == "legal"


def test_a_host_does_not_open_what_another_power_holds():
    taken = '[hosts]\nRumania = ["Germany"]\n[control]\nBessarabia = "Russia"'
    assert broken("Germany\n Bessarabia: 3-3 infantry", taken) == ["territory"]


def test_a_counter_of_five_factors_fills_a_base_and_cannot_be_split():
    assert broken("Germany\n Berlin: air wing\n Munich: air wing\n Leipzig: 3 AAF", WINGS) == []
    assert checked("Germany\n Berlin: air wing\n Munich: air wing, 3 AAF", WINGS).verdict == "illegal"
    assert "forces" in broken("Germany\n Berlin: 5 AAF\n Munich: air wing\n Leipzig: 3 AAF", WINGS)


@pytest.mark.parametrize("suffix", [".txt", ".csv", ".json", ".xlsx"])
def test_such_a_counter_is_generated_and_read_back(suffix, tmp_path):
    (tmp_path / "card.toml").write_text(f'extends = "classic-1939"\n{WINGS}')
    sheet = api.generate(tmp_path / "card.toml", nations="Germany", seed=1).first()
    sheet.save(path := tmp_path / f"setup{suffix}")
    again = api.read_setup(path)
    assert again.units_of("Germany")[WING] == 2
    assert api.check(again).verdict == "legal"


def test_a_ship_of_the_scenario_is_known_by_its_name():
    card = (
        '[ships]\nGermany = "BB4 Bismarck"\n[[rule]]\nid = "a"\nunits = "Bismarck"\nplaces = "Kiel"\nmax = 0'
    )
    assert broken("Germany\n Kiel: Bismarck", card) == ["a"]
    assert broken("Germany\n Bremen: Bismarck", card) == []


def test_a_rule_can_depend_on_a_fact_of_the_scenario():
    card = '[own_facts]\nthaw = false\n[[rule]]\nid = "a"\nwhen = { thaw = true }\nplaces = "Berlin"\nmax = 0'
    sheet = "Germany\n Berlin: 3-3 infantry"
    assert (broken(sheet, card), broken(sheet, card, "thaw=true")) == ([], ["a"])
    with pytest.raises(InputError, match="thaw"):
        scenario_of(card, "thaw=7")


def test_a_rule_can_name_a_pacific_hex():
    card = '[[rule]]\nid = "a"\nnations = "India"\nplaces = "Burma X16"\nmax = 0'
    sheet = "India\n India box: 2 x 2-2 infantry, 4 x 1-2 infantry\n Burma {}: 2-2 infantry"
    assert "a" in broken(sheet.format("X16"), card)
    assert "a" not in broken(sheet.format("X17"), card)


def test_a_dropped_theater_takes_its_garrisons_along_in_one_line():
    result = checked("Russia\n Moscow: 3-5 armor", 'drop_theater = "Pacific"')
    assert result.verdict == "legal"
    assert (
        sum("drops" in each.message or "switches off" in each.message for each in result.report.not_checked)
        == 1
    )
    assert "dropped-theater" in broken("Russia\n Siberia: 3-3 armor", 'drop_theater = "Pacific"')


def test_a_dropped_nation_is_not_placed_and_may_not_be():
    card = 'drop_nations = ["India"]'
    assert "India" not in api.generate(scenario_of(card), seed=1).first().nations
    assert "dropped-nations" in broken("India\n India box: 1-2 infantry", card)


def test_each_place_with_a_zone_needs_its_own_units():
    card = """
[[rule]]
id = "a"
each = "place"
nations = "Germany"
near = { places = ["Berlin", "Munich"], within = 1 }
min = 1
"""
    assert broken("Germany\n Berlin: 3-3 infantry", card) == ["a"]
    assert broken("Germany\n Berlin: 3-3 infantry\n Munich: 3-3 infantry", card) == []


def test_the_shipped_card_is_met_by_generated_setups_and_mended_when_broken():
    for sheet in api.generate("eastern-front-1941", seed=1, count=2):
        assert api.check(sheet).verdict == "legal"
        assert sheet.units_of("Germany")[WING] == 1
    counts = sheet.counts()
    [ship] = (each for each in counts if each.unit.name == "Tirpitz")
    counts[ship._replace(place=sheet.scenario.board.find("Bremen").name)] = counts.pop(ship)
    mended = api.fix(api.Setup.from_counts(counts), sheet.scenario)
    assert (mended.cost, [rule.id for rule in mended.moves[0].mends]) == (1, ["tirpitz"])
