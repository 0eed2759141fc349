"""The workbench as a player uses it."""

import pytest

expect = pytest.importorskip("playwright.sync_api").expect

# Seconds.
PATIENCE = 30
LAPTOP = {"viewport": {"width": 1366, "height": 768}}
TABLET = {"viewport": {"width": 768, "height": 1024}, "has_touch": True}
expect.set_options(timeout=PATIENCE * 1000)


def field(*keys):
    """The selector of the field whose path ends in these keys."""
    ending = ",".join(f'"{key}"' for key in keys)
    return f".form-page [data-path$='{ending}]']"


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


class Verbs:
    """What a player does in any browser."""

    def sees_it_kept(self):
        self.sees("#kept", "kept on this computer")

    def new_game(self, name, start):
        self.click("#show-games")
        self.fill("#new-name", name)
        self.choose("#new-start", start)
        self.press("Start")
        self.sees("#game-name", name)

    def turn_to(self, heading, title):
        """Open a page of the forms."""
        if self.attribute("#forms-tab", "aria-pressed") == "false":
            self.press("Scenario")
        self.press(title, f'#pages [aria-label="{heading}"]')
        self.sees("#form:not([inert]) > h2", f"{heading}: {title}")

    def enter(self, *keys_and_value):
        *keys, value = keys_and_value
        self.fill(f"{field(*keys)} input", str(value))

    def pick(self, key, *labels):
        for label in labels:
            self.choose(f"{field(key)} select", label)

    def solve(self, button):
        self.press(button)
        self.press("Apply")
        self.sees_no("#proposal")


class Player(Verbs):
    """One tab in Chromium. Calling it with a selector gives a locator."""

    def __init__(self, context, url):
        self.page = context.new_page()
        self.page.set_default_timeout(PATIENCE * 1000)
        self.page.goto(url)
        self.sheet, self.headline = self("#sheet"), self("#headline")
        expect(self.headline).not_to_be_empty()
        self.sees_it_kept()

    def __call__(self, selector):
        return self.page.locator(selector)

    def another_tab(self, url=None):
        return Player(self.page.context, url or self.page.url)

    def press(self, name, within="body"):
        self(within).get_by_role("button", name=name, exact=True).click()

    def click(self, selector):
        self(selector).click()

    def fill(self, selector, text):
        self(selector).fill(text)

    def choose(self, selector, label):
        self(selector).select_option(label=label)

    def attribute(self, selector, name):
        return self(selector).get_attribute(name)

    def sees(self, selector, words):
        expect(self(selector)).to_contain_text(words)

    def sees_no(self, selector):
        expect(self(selector)).to_be_hidden()

    def look_at(self, place):
        """Bring a place into sight, or put there what is in hand."""
        self("#place").fill(place)
        self("#place").press("Enter")
        expect(self("#place")).to_have_value("")

    def drag(self, start, end):
        """Each is a selector or a locator."""
        mouse = self.page.mouse
        start, end = (self(each) if isinstance(each, str) else each for each in (start, end))
        mouse.move(*middle(start))
        mouse.down()
        mouse.move(*middle(end), steps=3)
        mouse.up()

    def reload(self):
        self.page.reload()

    def download(self, button):
        with self.page.expect_download() as download:
            self.press(button)
        return download.value

    def saved_text(self, button):
        return self.download(button).path().read_text(encoding="utf-8")

    def choose_file(self, input_id, name, content):
        self(input_id).set_input_files({"name": name, "mimeType": "text/plain", "buffer": content.encode()})

    def click_on(self, locator):
        self.page.mouse.click(*middle(locator))

    def hex(self, name):
        return self(f'[data-place="{name}"]')

    def counters(self, place):
        return self(f'[data-at="{place}"]')

    def chit(self, label):
        return self("#tray").get_by_role("button", name=label)

    def field(self, *keys):
        return self(field(*keys))

    def figure(self, name):
        return self("#figures tr").filter(has=self.page.get_by_text(name, exact=True)).locator("td")
