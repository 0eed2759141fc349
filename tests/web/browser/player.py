"""The workbench as a player uses it."""

import pytest

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=8_000)

LAPTOP = {"viewport": {"width": 1366, "height": 768}}
TABLET = {"viewport": {"width": 768, "height": 1024}, "has_touch": True}


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


class Player:
    """One tab. Calling it with a selector gives a locator."""

    def __init__(self, context, url):
        self.page = context.new_page()
        self.page.set_default_timeout(8_000)
        self.page.goto(url)
        self.sheet, self.headline = self("#sheet"), self("#headline")
        expect(self.headline).not_to_be_empty()
        self.sees_it_kept()

    def __call__(self, selector):
        return self.page.locator(selector)

    def another_tab(self):
        return Player(self.page.context, self.page.url)

    def sees_it_kept(self):
        expect(self("#kept")).to_have_text("kept on this computer")

    def press(self, name, within="body"):
        self(within).get_by_role("button", name=name, exact=True).click()

    def hex(self, name):
        return self(f'[data-place="{name}"]')

    def counters(self, place):
        return self(f'[data-at="{place}"]')

    def chit(self, label):
        return self("#tray").get_by_role("button", name=label)

    def look_at(self, place):
        """Bring a place into sight, with nothing in hand."""
        self("#place").fill(place)
        self("#place").press("Enter")
        expect(self("#place")).to_have_value("")

    def click_on(self, locator):
        self.page.mouse.click(*middle(locator))

    def drag(self, start, end):
        mouse = self.page.mouse
        mouse.move(*middle(start))
        mouse.down()
        mouse.move(*middle(end), steps=3)
        mouse.up()

    def choose_file(self, input_id, name, content):
        data = content.encode() if isinstance(content, str) else content
        self(input_id).set_input_files({"name": name, "mimeType": "text/plain", "buffer": data})

    def download(self, button):
        with self.page.expect_download() as download:
            self.press(button)
        return download.value

    def saved_text(self, button):
        return self.download(button).path().read_text(encoding="utf-8")

    def solve(self, button, scope):
        self("#scope").select_option(scope)
        self.press(button)
        self.press("Apply")
        expect(self("#proposal")).to_be_hidden()

    def new_game(self, name, start):
        self("#show-games").click()
        self("#new-name").fill(name)
        self("#new-start").select_option(start)
        self.press("Start")
        expect(self("#game-name")).to_have_text(name)

    def turn_to(self, heading, title):
        """Open a page of the forms."""
        if self("#forms").is_hidden():
            self.press("Scenario")
        self.press(title, f'#pages [aria-label="{heading}"]')
        expect(self("#form:not([inert]) > h2")).to_have_text(f"{heading}: {title}")

    def field(self, *keys):
        """The field whose path ends in these keys."""
        ending = ",".join(f'"{key}"' for key in keys)
        return self(f".form-page [data-path$='{ending}]']:visible")

    def enter(self, *keys_and_value):
        *keys, value = keys_and_value
        self.field(*keys).locator("input").first.fill(str(value))

    def pick(self, key, *labels):
        for label in labels:
            self.field(key).locator("select").last.select_option(label=label)

    def figure(self, name):
        return self("#figures tr").filter(has=self.page.get_by_text(name, exact=True)).locator("td")
