"""Each way in which work might be lost."""

import re
import shutil
from pathlib import Path

import pytest

from tests.web.browser.player import expect
from tests.web.helpers import OVERSTACKED, game

SAVED = Path(__file__).parents[2] / "saved"


def test_choosing_a_nation_in_an_older_tab_keeps_the_newer_setup(visit):
    older = visit(game())
    newer = older.another_tab()
    newer.sheet.fill(OVERSTACKED)
    newer.sees_it_kept()
    older("#nation").select_option("Italy")
    expect(older.counters("O22")).to_have_count(3)
    newer.page.reload()
    expect(newer.counters("O22")).to_have_count(3)


def test_when_two_tabs_both_type_neither_text_is_lost(visit):
    older = visit(game())
    newer = older.another_tab()
    newer.sheet.fill(OVERSTACKED)
    newer.sees_it_kept()
    older.sheet.fill("France\n  Lyons: 1 AAF\n")
    expect(older("#notices")).to_contain_text("changed elsewhere")
    expect(older.sheet).to_have_value(OVERSTACKED)
    older.press("Use mine")
    expect(older.counters("S21")).to_have_count(1)
    older.press("History")
    older("#versions").get_by_role("button", name="Restore: Typed").last.click()
    expect(older.sheet).to_have_value(OVERSTACKED)


def test_lines_typed_while_the_server_is_down_are_saved_and_outlive_a_reload(visit, server):
    me = visit(game())
    server.stop()
    me.sheet.fill(OVERSTACKED)
    expect(me("#kept")).to_have_text("not kept")
    expect(me.headline).to_have_text("NO VERDICT")
    assert me.saved_text("Save") == f"scenario: classic-1939\n\n{OVERSTACKED}"
    me.page.close()
    server.start()
    again = me.another_tab(server.url)
    expect(again.sheet).to_have_value(OVERSTACKED)


def test_an_open_page_catches_up_when_the_server_is_back_and_history_outlives_it(visit, server):
    me = visit(game())
    me.sheet.fill(OVERSTACKED)
    me.sees_it_kept()
    server.stop()
    me.sheet.fill("France\n")
    expect(me("#kept")).to_have_text("not kept")
    server.start()
    me.sees_it_kept()
    elsewhere = visit()
    expect(elsewhere.sheet).to_have_value("France\n")
    elsewhere.press("Undo")
    expect(elsewhere.sheet).to_have_value(OVERSTACKED)


def test_open_refuses_what_is_no_sheet_and_keeps_the_sheet_that_it_replaces(visit):
    me = visit(game(Allies=OVERSTACKED))
    for name, content in (("empty.txt", ""), ("map.svg", "<svg><text>France: 1 AAF</text></svg>")):
        me.choose_file("#sheet-file", name, content)
        expect(me("#error")).to_contain_text(name)
    expect(me.sheet).to_have_value(OVERSTACKED)
    me.choose_file("#sheet-file", "new.txt", "France\n  Lyons: 1 AAF\n")
    expect(me.counters("S21")).to_have_count(1)
    me.sees_it_kept()
    me.page.reload()
    me.press("Undo")
    expect(me.sheet).to_have_value(OVERSTACKED)


def test_changed_facts_come_back_with_their_scenario(visit):
    me = visit(game())
    me.press("Facts")
    me.page.get_by_label("Britain and Japan are at war").check()
    me.press("Done", "#facts-dialog")
    for scenario, label in (("historical-1939", "Facts"), ("classic-1939", "Facts (1 changed)")):
        me("#scenario").select_option(scenario)
        expect(me("#judged")).to_contain_text(scenario)
        expect(me("#show-facts")).to_have_text(label)


def test_a_damaged_game_is_restored_with_a_message(visit, server):
    me = visit(game(Allies=OVERSTACKED))
    me.page.goto("about:blank")
    (path,) = server.folder.glob("games/*.sqlite")
    path.write_bytes(b"not a database, " * 500)
    me.page.goto(server.url)
    expect(me("#notices")).to_contain_text("was damaged")
    expect(me.counters("O22")).to_have_count(3)


@pytest.mark.parametrize("is_whole", [True, False])
def test_earlier_work_opens_or_is_said_to_be_damaged(visit, server, is_whole):
    server.folder.mkdir(exist_ok=True)
    path = shutil.copy(SAVED / "workbench-v1.json", server.folder / "workbench.json")
    if not is_whole:
        path.write_bytes(path.read_bytes()[:100])
    me = visit()
    if is_whole:
        expect(me.sheet).to_have_value(re.compile("# Plan für Minsk"))
        expect(me("#judged")).to_contain_text("Club game, rgt=12")
    else:
        expect(me("#notices")).to_contain_text("workbench.unreadable.json")


def test_an_opponents_sheet_is_judged_in_my_game_beside_my_own(visit):
    me = visit(game("historical-1939", Allies="Poland\n  Warsaw: 2-3 infantry\n"))
    # The scenario gives Germany seven 4-6 armor units At Start.
    panzers = "Germany\n" + "".join(
        f"  {place}: 2 x 4-6 armor\n" for place in ("L31", "L30", "M30", "M31", "N30")
    )
    me.choose_file("#sheet-file", "axis.txt", f"set: rgt=12\n{panzers}")
    expect(me.headline).to_have_text("ILLEGAL")
    expect(me("#violations")).to_contain_text("4-6 armor")
    expect(me("#cautions")).to_contain_text("The Axis sheet asks for rgt=12")
    expect(me("#judged")).not_to_contain_text("rgt")
    expect(me("#scenario")).to_have_value("historical-1939")
    expect(me.counters("M35")).to_have_count(1)
    me.press("Change my game")
    expect(me("#judged")).to_contain_text("rgt=12")


def test_games_are_kept_apart_by_name(visit):
    me = visit(game(Allies=OVERSTACKED))
    me.new_game("With Anna", "historical-1939, as shipped")
    expect(me.headline).to_have_text("EMPTY BOARD")
    me("#show-games").click()
    me.press("Open Test")
    expect(me.counters("O22")).to_have_count(3)


def test_form_entries_outlive_a_server_that_is_down(visit, server):
    me = visit(game())
    me.turn_to("End of Gathering Storm", "The war")
    other = me.another_tab()
    other.turn_to("Your box", "Printed figures")
    server.stop()
    me.enter("purges", 17)
    other.enter("Libya", 9)
    for each in (me, other):
        expect(each("#kept")).to_have_text("not kept")
        each.page.close()
    server.start()
    again = me.another_tab(server.url)
    again.turn_to("End of Gathering Storm", "The war")
    expect(again.field("purges").locator("input")).to_have_value("17")
    again.turn_to("Your box", "Printed figures")
    expect(again.field("Libya").locator("input")).to_have_value("9")
