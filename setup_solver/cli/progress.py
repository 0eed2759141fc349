"""A line on the terminal which shows that a long job is alive, and goes when the answer comes."""

from __future__ import annotations

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

import click

from setup_solver.api import watching

SECONDS_UNSEEN = 1.0
_SECONDS_A_FRAME = 0.2
_KEY = "setup_solver.progress"


class ProgressLine:
    """A thread of its own draws it, since the solver does not come back until it has an answer."""

    def __init__(self) -> None:
        self.step = "Working"
        self.hint = "Ctrl-C stops it"
        # What is being counted, how many are done, and of how many.
        self.count: tuple[str, int, int] | None = None
        self._started = time.monotonic()
        self._ended = threading.Event()
        self._thread = threading.Thread(target=self._draw, daemon=True)

    def start(self) -> None:
        self._thread.start()

    def announce(self, step: str) -> None:
        self.step = step

    def clear(self) -> None:
        self._ended.set()
        self._thread.join()

    def _text(self) -> str:
        doing = "{}: {:,} of {:,}".format(*self.count) if self.count and self.count[1] else self.step
        return f"{doing}, {time.monotonic() - self._started:.0f} s ({self.hint})"

    def _draw(self) -> None:
        if self._ended.wait(SECONDS_UNSEEN):
            return
        from rich.console import Console
        from rich.live import Live
        from rich.spinner import Spinner
        from rich.text import Text

        spinner, console = Spinner("line"), Console(stderr=True)
        with Live(
            spinner,
            console=console,
            auto_refresh=False,
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
        ) as live:
            while not self._ended.is_set():
                spinner.update(text=Text(self._text()))
                live.refresh()
                self._ended.wait(_SECONDS_A_FRAME)


@contextmanager
def showing_progress(context: click.Context) -> Iterator[None]:
    line = context.meta[_KEY] = ProgressLine()
    line.start()
    try:
        with watching(line.announce):
            yield
    finally:
        line.clear()


def progress_line() -> ProgressLine | None:
    """That of the running command, if it is on a terminal."""
    context = click.get_current_context(silent=True)
    return context.meta.get(_KEY) if context else None
