"""Printing: results to stdout and everything else to stderr, on any console."""

from __future__ import annotations

import json
import re
import sys
from collections.abc import Iterable, Iterator
from typing import Any, NoReturn, TypeVar

import click

from setup_solver.api.result import Judged, Tabular
from setup_solver.cli.progress import progress_line

Item = TypeVar("Item")
_JSON = "setup_solver.json"
# Control characters and direction overrides in a user's text must not drive the terminal.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_HEADLINE = re.compile(
    r"^(?:(ILLEGAL|NO LEGAL SETUP|CANNOT BE COMPLETED)|(UNDECIDED)"
    r"|(LEGAL|CAN BE COMPLETED|FIX|NOTHING TO FIX)[A-Z ]*?)(?=  |$)",
    re.MULTILINE,
)
_COLORS = {1: "red", 2: "yellow", 3: "green"}


def remember_json(context: click.Context, option: click.Parameter, value: bool) -> None:
    context.meta[_JSON] = value


def wants_json(context: click.Context | None = None) -> bool:
    return bool((context or click.get_current_context()).meta.get(_JSON))


def as_json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=True)


def _printable(text: str, encoding: str | None) -> str:
    safe = _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text)
    return safe.encode(encoding or "utf-8", "backslashreplace").decode(encoding or "utf-8")


def _clear_progress() -> None:
    if line := progress_line():
        line.clear()


def say(text: str) -> None:
    _clear_progress()
    text = _printable(text, sys.stdout.encoding)
    if sys.stdout.isatty():
        text = _HEADLINE.sub(
            lambda found: click.style(found[0], _COLORS[found.lastindex or 3], bold=True), text, 1
        )
    click.echo(text)


def warn(text: str) -> None:
    _clear_progress()
    click.echo(_printable(text, sys.stderr.encoding), err=True)


def emit(content: bytes) -> None:
    """Print a file's content: as it is into a pipe or a file, and safely on a terminal."""
    if sys.stdout.isatty():
        say(content.decode("utf-8-sig").replace("\r\n", "\n").rstrip("\n"))
    else:
        click.echo(content, nl=False)


def finish(result: Tabular, *advice: str) -> NoReturn:
    """Print a result, and exit with its verdict's status."""
    say(as_json(result.to_json()) if wants_json() else "\n\n".join([result.to_text(), *advice]))
    click.get_current_context().exit(result.exit_status if isinstance(result, Judged) else 0)


def with_progress(items: Iterable[Item], total: int, label: str) -> Iterator[Item]:
    """Count the items on the progress line while they are taken."""
    line = progress_line() if total > 1 else None
    for done, item in enumerate(items, 1):
        if line:
            line.count = label, done, total
        yield item
