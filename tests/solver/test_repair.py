import setup_solver as api
from tests.rules.sheets import britain
from tests.support import scenario_of, setup_of


def mend(text, toml="", *settings, **options):
    scenario = scenario_of(toml, *settings)
    return api.fix(setup_of(text.replace(";", "\n"), scenario), scenario, **options)


def said(result):
    return [move.text for move in result.moves]


def test_a_move_is_worded_for_a_player_and_names_its_rule():
    result = mend("India; India box: 4 x 1-2 infantry, 2-2 infantry; Burma: 3 x 2-2 infantry")
    (move,) = result.moves
    assert move.text.startswith("move one 2-2 infantry from Burma to ")
    assert [rule.id for rule in move.mends] == ["india-forward"]


def test_a_crowded_hex_spills_into_a_neighbor():
    result = mend("Germany; Berlin: 3 x 3-3 infantry")
    assert result.moves[0].end in ("L30", "L32", "K31", "K32", "M30", "M31")


def test_a_unit_abroad_goes_to_the_nearest_own_hex():
    assert said(mend("Germany; Budapest: 4-6 armor"))[0].endswith(("to R30", "to S29"))


def test_one_airbase_is_fewer_counters_than_three_air_factors():
    assert said(mend("Germany; Berlin: 8 AAF")) == ["add one airbase to L31 (Berlin)"]
    assert mend("Italy; Rome: 8 AAF").cost == 3


def test_a_move_is_preferred_to_an_addition():
    assert [move.action for move in mend(f"{britain({'AAF': -1})}; London: 1 AAF").moves] == ["move"]
    assert [move.action for move in mend(britain({"AAF": -1})).moves] == ["add"]


def test_a_cruiser_is_one_counter():
    result = mend("Australia; Australia box: 2-2 infantry, 3 x 1-2 infantry, DD2; Singapore: CA4")
    assert result.cost == 2
    assert result.to_json()["moves"][0]["count"] == 4


def test_units_listed_by_area_stay_so_unless_their_hex_matters():
    assert mend("Germany; East Prussia: 9 x 3-3 infantry").setup.placements[0].counters == 8
    rule = '[[rule]]\nid = "k"\nnations = "Germany"\nplaces = "Konigsberg"\nunits = "armor"\nmin = 1'
    result = mend("Germany; East Prussia: 4-6 armor, 3-3 infantry", rule)
    assert result.cost == 0
    assert said(result) == ["list one 4-6 armor in J36 (Konigsberg) instead of just East Prussia"]


def test_a_stated_pacific_hex_is_unstacked_into_its_area():
    result = mend("Japan; Korea K25: 3 x 1-2 infantry", "", "moment=turn-end")
    assert said(result) == ["move one 1-2 infantry from Korea K25 to Korea"]


def test_a_ship_listed_twice_is_removed_once():
    result = mend("Germany; Kiel: Graf Spee; Wilhelmshaven: Graf Spee")
    assert [move.action for move in result.moves] == ["remove"]


def test_a_pin_that_blocks_every_fix_is_explained():
    result = mend("Germany; Berlin: 3 x 3-3 infantry", pins="Berlin")
    assert (result.cost, result.exit_status) == (None, 1)
    assert [(each.rule, each.lines) for each in result.report.violations] == [("stacking", (2,))]


def test_many_overfull_hexes_each_lose_just_their_surplus():
    sheet = "Japan; " + "; ".join(f"Korea F{column}: 3 x 1-2 infantry" for column in range(1, 41))
    result = mend(sheet, "", "moment=turn-end")
    assert (result.cost, result.optimal) == (40, True)
