"""Which file, and which line of it, a finding is about."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import PurePath
from typing import Any

from setup_solver.game.setup import Placement, Setup, TaskForce, Unbuilt
from setup_solver.rules.findings import Finding


def files_of(setup: Setup) -> tuple[str, ...]:
    return tuple(each.source for each in setup.files) or (setup.source,) * bool(setup.source)


def short_names(sources: Sequence[str]) -> dict[str, str]:
    """Each file without its folders, which mean nothing to an opponent, unless two then look alike."""
    names = {source: "standard input" if source == "-" else PurePath(source).name for source in sources}
    return names if len(set(names.values())) == len(names) else {source: source for source in sources}


def sources_of(finding: Finding, setup: Setup) -> tuple[str, ...]:
    """The files of the finding's lines, or else those that hold its nation."""
    entries: tuple[Placement | Unbuilt | TaskForce, ...]
    entries = (*setup.placements, *setup.unbuilt, *setup.task_forces)
    lines = finding.lines or (each.line for each in entries if each.line and each.nation == finding.nation)
    found = tuple(dict.fromkeys(setup.origin(line)[0] for line in lines))
    # A nation with a heading alone has no line to go by.
    return found or (files_of(setup) if finding.nation in setup.nations else ())


def located(finding: Finding, setup: Setup) -> dict[str, Any]:
    """The finding as JSON, with its lines as their own files number them."""
    origins = [setup.origin(line) for line in finding.lines]
    return {
        **finding.to_json(),
        "lines": [number for _, number in origins],
        "files": list(sources_of(finding, setup) if setup.files else files_of(setup)),
        "locations": [{"file": source, "line": number} for source, number in origins],
    }
