"""Finds the shipped rules, tables, maps and scenarios."""

from __future__ import annotations

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from setup_solver.game.errors import InputError, Problem

_PACKAGE = Path(__file__).resolve().parent.parent


def data_path(*parts: str) -> Path:
    """A path under `constraints/` or `scenarios/`: inside the wheel, or else beside a checkout's package."""
    packaged = _PACKAGE / "_data"
    return (packaged if packaged.is_dir() else _PACKAGE.parent).joinpath(*parts)


def data_files(folder: str, suffix: str) -> list[str]:
    """The names of a shipped folder's files, less the hidden ones that macOS and editors leave there."""
    names = (path.name for path in data_path(folder).glob(f"*{suffix}") if path.is_file())
    return sorted(name for name in names if not name.startswith((".", "~")))


def data_text(*parts: str) -> str:
    """A shipped file's text, even after Notepad or Excel has put a byte-order mark before it."""
    try:
        return data_path(*parts).read_text(encoding="utf-8-sig")
    except (OSError, UnicodeDecodeError) as error:
        raise _damaged(parts, error) from None


def data_table(*parts: str) -> dict[str, Any]:
    try:
        return tomllib.loads(data_text(*parts))
    except tomllib.TOMLDecodeError as error:
        raise _damaged(parts, error) from None


def _damaged(parts: tuple[str, ...], error: Exception) -> InputError:
    cause = getattr(error, "strerror", None) or error
    message = f"This file of setup-solver's own cannot be read: {cause}. Restore it, or install again."
    return InputError(Problem(message, str(data_path(*parts))))


@cache
def load_table(name: str) -> dict[str, Any]:
    """The file `constraints/tables/NAME.toml`. The result is shared, so callers must not change it."""
    return data_table("constraints", "tables", f"{name}.toml")
