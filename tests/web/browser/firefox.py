"""A tab in a stock Firefox, which Playwright cannot drive. It has the plainest verbs of `Player`."""

from contextlib import contextmanager

from marionette_driver import By, Wait, errors
from marionette_driver.marionette import Marionette

from tests.web.browser.player import LAPTOP, PATIENCE, Verbs

# The page draws its parts anew as the server answers.
_NOT_YET = (
    errors.NoSuchElementException,
    errors.StaleElementException,
    errors.ElementNotInteractableException,
)


class FirefoxPlayer(Verbs):
    def __init__(self, firefox, url, downloads):
        self._firefox, self._downloads = firefox, downloads
        firefox.set_window_rect(**LAPTOP["viewport"])
        firefox.navigate(url)
        self.sees("#headline", "EMPTY BOARD")

    @classmethod
    @contextmanager
    def started(cls, program, url, folder):
        downloads = folder / "downloads"
        downloads.mkdir()
        prefs = {"browser.download.folderList": 2, "browser.download.dir": str(downloads)}
        options = {"headless": True, "workspace": str(folder), "gecko_log": str(folder / "firefox.log")}
        firefox = Marionette(bin=program, port=0, prefs=prefs, **options)
        try:
            firefox.start_session()
            yield cls(firefox, url, downloads)
        finally:
            firefox.cleanup()

    def _until(self, attempt, what):
        wait = Wait(self._firefox, timeout=PATIENCE, ignored_exceptions=_NOT_YET)
        return wait.until(lambda _: attempt(), message=what)

    def _find(self, selector, words=None):
        found = (
            each for each in self._firefox.find_elements(By.CSS_SELECTOR, selector) if each.is_displayed()
        )
        for each in found:
            if words in (None, each.text):
                return each
        raise errors.NoSuchElementException(selector)

    def _act(self, selector, action, words=None):
        self._until(lambda: action(self._find(selector, words)) or True, f"{selector} {words}")

    def _mouse(self):
        return self._firefox.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})

    def press(self, name, within="body"):
        self._act(f"{within} button", lambda each: each.click(), name)

    def click(self, selector):
        self._act(selector, lambda each: self._mouse().click(each).perform())

    def fill(self, selector, text):
        self._act(selector, lambda each: each.clear() or each.send_keys(text))

    def choose(self, selector, label):
        self._act(f"{selector} option", lambda each: each.click(), label)

    def attribute(self, selector, name):
        return self._until(lambda: self._find(selector).get_attribute(name), selector)

    def sees(self, selector, words):
        self._until(lambda: words in self._find(selector).text, f"{words} in {selector}")

    def sees_no(self, selector):
        def is_gone():
            return not any(
                each.is_displayed() for each in self._firefox.find_elements(By.CSS_SELECTOR, selector)
            )

        self._until(is_gone, f"no {selector}")

    def look_at(self, place):
        self.fill("#place", f"{place}\ue007")
        self._until(lambda: not self._find("#place").get_property("value"), place)

    def drag(self, start, end):
        mouse = self._mouse()
        mouse.pointer_move(0, 0, origin=self._find(start)).pointer_down()
        mouse.pointer_move(0, 0, duration=100, origin=self._find(end)).pointer_up().perform()

    def reload(self):
        self._firefox.refresh()

    def saved_text(self, button):
        def arrived():
            files = set(self._downloads.iterdir()) - earlier
            return next((each for each in files if each.suffix != ".part" and each.stat().st_size), None)

        earlier = set(self._downloads.iterdir())
        self.press(button)
        return self._until(arrived, button).read_text(encoding="utf-8")
