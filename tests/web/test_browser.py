"""The workbench as a player uses it, in Chromium."""

import re

import pytest

OVERSTACKED = "France\n  Paris: 3 x 2-3 infantry\n"


@pytest.fixture(scope="module")
def server(browser, serve, tmp_path_factory):
    with serve(tmp_path_factory.mktemp("state")) as running:
        yield running


@pytest.fixture
def expect(browser):
    from playwright.sync_api import expect

    expect.set_options(timeout=30_000)
    return expect


@pytest.fixture
def page(browser, server, expect):
    """A fresh workbench on the classic scenario, with France chosen."""
    context = browser.new_context(viewport={"width": 1366, "height": 768})
    context.request.post(f"{server.url}api/keep", data={"sheet": "", "nation": "France"})
    page, faults = context.new_page(), []
    page.on("pageerror", faults.append)
    page.on(
        "request", lambda each: each.url.startswith((server.url, "blob:", "data:")) or faults.append(each)
    )
    page.goto(server.url)
    expect(page.locator("#kept")).to_have_text("kept on this computer")
    yield page
    expect(page.locator("#kept")).to_have_text("kept on this computer")
    context.close()
    assert faults == []


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def hex_at(page, name):
    return middle(page.locator(f'[data-place="{name}"]'))


def counters(page, place):
    return page.locator(f'[data-at="{place}"]')


def chit(page, label):
    return page.locator("#tray").get_by_role("button", name=label)


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=3)
    page.mouse.up()


def choose_file(page, input_id, name, content):
    page.set_input_files(input_id, {"name": name, "mimeType": "text/plain", "buffer": content.encode()})


def test_place_see_a_violation_fix_save_and_reload(page, expect):
    chit(page, "2-3 infantry").click()
    for placed in (1, 2, 3):
        page.mouse.click(*hex_at(page, "O22"))
        expect(counters(page, "O22")).to_have_count(placed)
    expect(page.locator("#headline")).to_have_text("ILLEGAL")
    expect(page.locator("#sheet")).to_have_value(re.compile("O22: 3 x 2-3 infantry"))

    page.locator("#violations button").click()
    expect(page.locator("#map .lit")).to_have_attribute("d", page.get_attribute('[data-place="O22"]', "d"))
    expect(page.locator("#sheet-lines .lit")).to_have_text("4")

    page.get_by_role("button", name="Fix", exact=True).click()
    expect(page.locator("#proposal-lines")).to_contain_text("from O22 (Paris)")
    expect(counters(page, "O22")).to_have_count(3)
    page.get_by_role("button", name="Apply").click()
    expect(page.locator("#headline")).to_have_text("LEGAL AS FAR AS CHECKED")

    page.select_option("#format", "csv")
    with page.expect_download() as download:
        page.get_by_role("button", name="Save").click()
    assert download.value.suggested_filename == "setup.csv"
    assert "France,O22,2-3 infantry,2" in download.value.path().read_text()

    page.reload()
    expect(counters(page, "O22")).to_have_count(2)


def test_open_a_sheet_with_errors_and_mend_it(page, expect):
    choose_file(page, "#sheet-file", "mine.txt", "France\n  Pariss: 1 AAF\n  <b>Lyons</b>: 1 AAF\n")
    expect(page.locator("#problems")).to_contain_text('Did you mean "Paris"')
    expect(page.locator("#problems")).to_contain_text("<b>")
    expect(page.locator("#sheet-lines .faulty")).to_have_text(["2", "3"])
    page.fill("#sheet", "France\n  Paris: 1 AAF\n")
    expect(counters(page, "O22")).to_have_count(1)
    expect(page.locator("#problems")).to_have_count(0)


def test_drag_undo_and_redo(page, expect):
    drag(page, middle(chit(page, "3-5 armor")), hex_at(page, "O22"))
    expect(counters(page, "O22")).to_have_count(1)
    drag(page, middle(counters(page, "O22")), hex_at(page, "S21"))
    expect(counters(page, "S21")).to_have_count(1)
    drag(page, middle(counters(page, "S21")), middle(page.locator("#tray")))
    expect(counters(page, "S21")).to_have_count(0)
    for key, place in (("z", "S21"), ("z", "O22"), ("y", "S21")):
        page.keyboard.press(f"Control+{key}")
        expect(page.locator("[data-at]")).to_have_attribute("data-at", place)


def test_the_keyboard_alone_places_moves_and_removes(page, expect):
    chit(page, "3-5 armor").press("Enter")
    page.keyboard.type("Paris\n")
    expect(page.locator("#map")).to_be_focused()
    for key in ("Escape", "Enter", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("[data-at]")).to_have_attribute("data-at", "O23")
    for key in ("Enter", "Delete"):
        page.keyboard.press(key)
    expect(page.locator("[data-at]")).to_have_count(0)


def test_one_ship_leaves_a_fleet_and_closed_places_are_shaded(page, expect):
    page.fill("#sheet", "France\n  Brest: BB3 Bretagne, DD3\n")
    counters(page, "N18").click()
    expect(page.locator("#map .closed")).to_be_attached()
    shaded = page.get_attribute("#map .closed", "d")
    assert page.get_attribute('[data-place="J30"]', "d") in shaded
    assert page.get_attribute('[data-place="V19"]', "d") not in shaded
    page.select_option("#hand-ship", label="DD")
    page.fill("#hand-count", "2")
    page.mouse.click(*hex_at(page, "V19"))
    expect(page.locator("#sheet")).to_have_value(re.compile(r"N18: BB3 Bretagne, DD1 .*\n  V19: DD2"))


def test_the_map_pans_and_zooms(page, expect):
    x, y = hex_at(page, "O22")
    drag(page, (x, y), (x + 80, y + 40))
    assert hex_at(page, "O22") == pytest.approx((x + 80, y + 40), abs=2)
    paris = page.locator('[data-place="O22"]')
    width = paris.bounding_box()["width"]
    page.get_by_role("button", name="Zoom in").click()
    assert paris.bounding_box()["width"] > width


def test_load_a_scenario_and_change_a_fact(page, expect):
    choose_file(page, "#scenario-file", "club.toml", 'format = 1\nextends = "nowhere"\n')
    expect(page.get_by_role("alert")).to_contain_text("club.toml, line 2")
    club = 'format = 1\nextends = "classic-1939"\n[forces.france]\nat_start = "7 AAF"\n'
    choose_file(page, "#scenario-file", "club.toml", club)
    expect(chit(page, "AAF, 7 to place")).to_be_visible()
    page.get_by_role("button", name="Facts").click()
    page.get_by_label("Britain and Japan are at war").check()
    expect(page.locator("#sheet")).to_have_value("scenario: club.toml\nset: britain_japan_war=true\n")


def test_the_balance_tab_shows_the_report(page, expect):
    page.get_by_role("button", name="Balance").click()
    expect(page.frame_locator("#balance-page").locator("body")).to_contain_text("classic-1939")


def test_work_survives_a_restart(page, expect, serve, server):
    page.fill("#sheet", OVERSTACKED)
    expect(page.locator("#headline")).to_have_text("ILLEGAL")
    expect(page.locator("#kept")).to_have_text("kept on this computer")
    with serve(server.folder) as restarted:
        other = page.context.new_page()
        other.goto(restarted.url)
        expect(other.locator("#sheet")).to_have_value(OVERSTACKED)
        other.close()
