"""`generate(best=True)`, as a player uses it."""

import pytest

from setup_solver import InputError, check, generate, read_setup, threats
from setup_solver.api import watching
from tests.support import scenario_of

FORCES = """
[forces.germany]
at_start = "3 x 4-6 armor, 4 x 3-3 infantry, 5 AAF"
"""
SMALL = scenario_of(FORCES)
# Infantry alone cannot exploit, so it cannot get at a capital behind a closed ring.
ON_FOOT = scenario_of('[forces.germany]\nat_start = "8 x 3-3 infantry"\n')


def sheet_of(tmp_path, text, scenario=SMALL):
    (path := tmp_path / "sheet.txt").write_text(text)
    return read_setup(path, scenario)


def odds_on_warsaw(sheet):
    threat = threats(sheet).on("M35")
    return threat.odds if threat else 0


def test_the_best_attack_is_legal_keeps_the_defense_and_beats_ordinary_ones():
    defense = generate(SMALL, nations="Poland", seed=3).first()
    found = generate(SMALL, nations="Germany", keep=defense, best=True, seed=1)
    sheet, (attack,) = found.first(), found.best
    assert (attack.role, attack.target, attack.against_kept, found.optimal) == ("attacker", "M35", True, True)
    assert check(sheet).verdict == "legal"
    assert defense.counts() <= sheet.counts()
    assert odds_on_warsaw(sheet) == attack.odds == attack.bound
    ordinary = generate(SMALL, nations="Germany", keep=defense, count=40, seed=1)
    assert max(map(odds_on_warsaw, ordinary)) <= attack.odds


def test_a_ring_comes_out_of_the_model_even_from_scattered_units():
    found = generate(ON_FOOT, nations="Poland", best=True, uniform=True, seed=1)
    assert (found.best[0].odds, found.optimal) == (0, True)
    assert found.first().nations == ("Poland",)
    reply = generate(ON_FOOT, nations="Germany", keep=found.first(), best=True, seed=1)
    assert odds_on_warsaw(reply.first()) == 0


def test_ties_go_to_the_other_objectives(tmp_path):
    """Warsaw cannot be reached, and Krakow can be attacked with all 6 factors."""
    scenario = scenario_of(
        '[forces.germany]\nat_start = "2 x 3-3 infantry"\n[forces.poland]\nat_start = "8 x 1-3 infantry"\n'
    )
    hexes = ["M35", "L35", "L36", "M34", "M36", "N34", "N35", "P33"]
    defense = sheet_of(tmp_path, "Poland\n" + "".join(f"{each}: 1-3 infantry\n" for each in hexes), scenario)
    for seed in range(3):
        sheet = generate(
            scenario, nations="Germany", keep=defense, best=True, uniform=True, seed=seed
        ).first()
        assert threats(sheet).on("P33").attack == 6


def test_a_line_that_lists_units_by_area_is_kept(tmp_path):
    defense = generate(SMALL, nations="Poland", seed=3).first().to_text().split("\n\n", 1)[1]
    keep = sheet_of(tmp_path, f"{defense}\nGermany\n  Austria: 4-6 armor\n  Berlin: 3-3 infantry\n")
    sheet = generate(SMALL, nations="Germany", keep=keep, best=True, seed=1).first()
    german = [
        (each.unit.type, SMALL.board.places[each.place])
        for each in sheet.placements
        if each.nation == "Germany"
    ]
    assert check(sheet).verdict == "legal"
    assert any(kind == "armor" and place.area == "Austria" for kind, place in german)
    assert any(kind == "infantry" and place.name == "L31" for kind, place in german)


def test_ctrl_c_gives_the_best_so_far_with_its_true_odds_and_a_bound():
    def interrupt(step):
        if step.startswith("Defending"):
            raise KeyboardInterrupt

    with watching(interrupt):
        found = generate(SMALL, nations="Poland", best=True, uniform=True, seed=1)
    (defense,) = found.best
    assert found.optimal is False
    assert "not proven" in found.to_text()
    assert check(found.first()).verdict == "legal"
    reply = generate(SMALL, nations="Germany", keep=found.first(), best=True, seed=1)
    assert defense.bound < reply.best[0].odds <= defense.odds


def test_unknown_enemy_forces_leave_the_best_defense_undecided():
    found = generate("classic-1939", nations="Poland", best=True)
    assert found.verdict == "undecided"
    assert "forces of Germany are not known" in found.report.undecided[0].message


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"nations": "Sweden"}, "No first-turn attack concerns Sweden"),
        ({"nations": "Poland", "target": "Paris"}, "No first-turn attack on Paris"),
        ({"nations": "Poland", "target": "Warsow"}, "Warsaw"),
        ({"nations": "Poland", "count": 2}, "one setup"),
        ({"nations": "Poland", "best": False, "target": "Warsaw"}, "only for the best setup"),
    ],
)
def test_a_request_that_has_no_best_setup_is_refused(options, words):
    with pytest.raises(InputError, match=words):
        generate(SMALL, **{"best": True, **options})


def test_a_rule_that_counts_both_sides_together_is_refused_unless_one_is_kept():
    rule = '[[rule]]\nid = "truce"\nnations = ["Germany", "Poland"]\nunits = ["ground"]\nmax = 3\n'
    scenario = scenario_of(f'{FORCES}{rule}measure = "units"\nplaces = ["L35", "K35", "K36", "L36"]\n')
    with pytest.raises(InputError, match="Keep the setup of one of them"):
        generate(scenario, nations=["Germany", "Poland"], best=True, seed=1)
    defense = generate(scenario, nations="Poland", seed=1).first()
    found = generate(scenario, nations="Germany", keep=defense, best=True, seed=1)
    assert (found.optimal, check(found.first()).verdict) == (True, "legal")


def test_the_target_of_a_coalition_is_the_capital_nearest_the_attacker():
    sides = {"attackers": "Germany", "defenders": ["Britain", "France"]}
    found = generate("preemptive-west-1938", nations=["Britain", "France"], best=True, seed=1, **sides)
    assert found.best[0].target == "O22"
