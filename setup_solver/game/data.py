"""Finds the shipped rules, tables, maps and scenarios."""

from __future__ import annotations

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

_PACKAGE = Path(__file__).resolve().parent.parent


def data_path(*parts: str) -> Path:
    """A path under `constraints/` or `scenarios/`: inside the wheel, or else beside a checkout's package."""
    packaged = _PACKAGE / "_data"
    return (packaged if packaged.is_dir() else _PACKAGE.parent).joinpath(*parts)


@cache
def load_table(name: str) -> dict[str, Any]:
    """The file `constraints/tables/NAME.toml`. The result is shared, so callers must not change it."""
    return tomllib.loads(data_path("constraints", "tables", f"{name}.toml").read_text(encoding="utf-8"))
