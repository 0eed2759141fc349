"""A scenario's files as they were at one moment, in a form that can travel to another machine."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from setup_solver.files.scenarios import load_scenario
from setup_solver.files.scenarios.chain import open_scenario, read_boxes, read_chain
from setup_solver.files.scenarios.layers import Layer, Problems
from setup_solver.files.scenarios.settings import read_settings
from setup_solver.game.data import data_path
from setup_solver.game.scenario import Scenario


def toml_value(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{toml_value(key)} = {toml_value(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(toml_value, value))}]"
    return json.dumps(value, ensure_ascii=False, default=str).replace("\x7f", "\\u007f")


@dataclass(frozen=True)
class Snapshot:
    # The shipped name or the last of the files, and each file's name and text.
    top: str
    files: tuple[tuple[str, str], ...]
    settings: tuple[str, ...]

    @classmethod
    def of(cls, scenario: Scenario) -> Snapshot:
        top, files, settings = "", list[tuple[str, str]](), list[str]()

        def keep(table: Mapping[str, Any]) -> str:
            lines = (f"{toml_value(key)} = {toml_value(value)}" for key, value in table.items())
            files.append((f"file-{len(files)}.toml", "\n".join(lines)))
            return files[-1][0]

        def keep_box(layer: Layer, folder: Path) -> dict[str, str]:
            boxes = read_boxes([(layer, [folder])], Problems())
            return {"box": keep(boxes[0].table)} if boxes else {}

        for layer, _, folder in read_chain(open_scenario(scenario.source, Path()), Problems()):
            if layer.is_shipped:
                top = layer.source
            else:
                parent = {"extends": top} if top else {}
                top = keep({**layer.table, **parent, **keep_box(layer, folder or Path())})
        for setting in scenario.settings:
            boxes = [
                keep_box(layer, Path()) for layer in read_settings([setting], scenario.facts, Problems())
            ]
            settings.append(f"box={boxes[0]['box']}" if any(boxes) else setting)
        return cls(top, tuple(files), tuple(settings))

    def load(self, settings: Iterable[str]) -> Scenario:
        if not self.files:
            return load_scenario(self.top, [*self.settings, *settings])
        with TemporaryDirectory(prefix="setup-solver-") as folder:
            for name, text in self.files:
                Path(folder, name).write_text(text, encoding="utf-8")
            return load_scenario(self.top, [*self.settings, *settings], Path(folder))


@cache
def program_digest() -> str:
    """Changes with the code, the rules, the maps or the shipped scenarios."""
    digest = hashlib.sha256()
    sources = [(Path(__file__).parents[2], "*.py"), (data_path("constraints"), "*.toml")]
    for folder, pattern in [*sources, *((data_path("scenarios"), each) for each in ("*.toml", "*.csv"))]:
        for path in sorted(folder.rglob(pattern), key=Path.as_posix):
            digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()
