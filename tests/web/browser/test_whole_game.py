"""From the end of a Gathering Storm game to a sealed sheet, with no file typed. The game is illustrative."""

from setup_solver import api

END_STATE = "End of Gathering Storm"


def enter_the_end_state(me):
    me.turn_to(END_STATE, "The war")
    me.pick("last_turn", "Summer 1939")
    me.pick("at_war", "Germany", "Britain", "France")
    me.pick("aggressions", "Rhineland", "Austria", "Sudetenland", "Czechoslovakia")
    me.pick("war_over", "Danzig Corridor")
    me.sees("#figures", "Fall 1939")

    me.turn_to(END_STATE, "Germany")
    for key, value in {"mobilizations": 15, "shipyards": 2, "replacements": 6}.items():
        me.enter(key, value)
    for kind, (active, reserve) in {"armor": (7, 7), "infantry": (11, 4), "air": (10, 5)}.items():
        me.enter(kind, "active", active)
        me.enter(kind, "reserve", reserve)
    me.pick("research", "Armor")
    me.enter("research", "armor", 12)
    me.pick("launched", "BC3 Scharnhorst")
    # 20 BRPs for each mobilization (GS 4.36A).
    me.sees("#figures", "300 BRPs")
    me.sees("#figures", "Scharnhorst")


def form_a_task_force(me):
    fleet = '[data-units*="Scharnhorst"]'
    me.look_at(me.attribute(fleet, "data-at"))
    me.click(fleet)
    me.press("Task force")
    me.press("Done", "#force-dialog")
    me.sees_no("#force-dialog")


def test_from_the_forms_to_a_sealed_sheet(newcomer, tmp_path):
    me = newcomer
    me.new_game("Club night", "the end of a Gathering Storm game")
    enter_the_end_state(me)
    scenario = me.saved_text("Save scenario file")

    me.press("Map")
    me.sees("#tray-counters", "Scharnhorst")
    me.look_at("Berlin")
    me.drag('.chit[aria-label^="4-6 armor, 7"]', '[data-place="L31"]')
    me.sees("#headline", "NOT LEGAL YET")
    me.solve("Complete")
    me.sees("#headline", "LEGAL AS FAR AS CHECKED")
    me.solve("Reply")
    me.press("Threats")
    me.sees("#leads", "Warsaw")
    form_a_task_force(me)
    sealed = me.saved_text("Seal")
    me.sees_it_kept()
    me.reload()
    me.sees("#headline", "LEGAL AS FAR AS CHECKED")
    private = me.saved_text("Save")

    # The opponent needs no workbench to check what was sent.
    assert "Scharnhorst" not in sealed
    for name, text in {"club-night.toml": scenario, "sealed.txt": sealed, "private.txt": private}.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    sent, revealed = (api.read_setup(tmp_path / name) for name in ("sealed.txt", "private.txt"))
    assert api.check(sent).verdict == api.unseal(revealed, sent).verdict == "legal"
