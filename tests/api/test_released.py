"""Every name and argument of the first release still works where it was."""

import inspect
import json
import pkgutil
from pathlib import Path

RELEASED = json.loads((Path(__file__).parent.parent / "saved" / "api-v1.json").read_text(encoding="utf-8"))


def _keeps(name, arguments):
    try:
        found = pkgutil.resolve_name(name)
    except (ImportError, AttributeError):
        return False
    if not arguments:
        return True
    parameters = [each for each in inspect.signature(found).parameters.values() if each.name != "self"]
    by_position = [each.name for each in parameters if each.kind is each.POSITIONAL_OR_KEYWORD]
    public = [each for each in by_position if not each.startswith("_")]
    old = [each for each in arguments if each in public]
    added = (each for each in parameters if each.name not in arguments and each.name[0] != "_")
    return (
        set(arguments) <= {each.name for each in parameters}
        and public[: len(old)] == old
        and all(each.default is not each.empty or each.kind is each.VAR_POSITIONAL for each in added)
    )


def test_released_names_and_arguments_are_kept():
    assert [name for name, arguments in RELEASED.items() if not _keeps(name, arguments)] == []
