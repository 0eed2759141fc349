"""Writes a file so that it is either replaced whole or left as it was."""

from __future__ import annotations

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from setup_solver.files.held import patiently
from setup_solver.game.errors import InputError, Problem


def write_atomically(path: str | Path, data: str | bytes) -> None:
    """Write bytes, or text as UTF-8."""
    with atomic_file(path) as file:
        file.write(data.encode("utf-8", "backslashreplace") if isinstance(data, str) else data)


@contextmanager
def atomic_file(path: str | Path) -> Iterator[BinaryIO]:
    """A binary file whose content takes the place of `path` only if the block ends without an error."""
    target = Path(path)
    try:
        if target.is_dir():
            raise InputError(Problem("This is a folder: give the name of a file to write.", str(path)))
        if target.exists() and not target.is_file():
            # A device or a pipe holds nothing to keep, and must not be replaced by a file.
            with target.open("wb") as file:
                yield file
        else:
            with _replacing(Path(os.path.realpath(target))) as replacement:
                yield replacement
    except BrokenPipeError:
        raise
    except OSError as error:
        reason = "its folder does not exist" if isinstance(error, FileNotFoundError) else error.strerror
        raise InputError(Problem(f"The file cannot be written: {reason or error}.", str(path))) from None


@contextmanager
def _replacing(target: Path) -> Iterator[BinaryIO]:
    existing = target.exists()
    if existing and not os.access(target, os.W_OK):
        raise PermissionError("it is read-only")
    draft = target.with_name(f".{target.name[:40]}.{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            if existing:
                # Some file systems, such as a memory stick's, have no permissions.
                with suppress(OSError):
                    draft.chmod(stat.S_IMODE(target.stat().st_mode))
            yield file
            file.flush()
            # Only a file that is being replaced is worth the wait for the disk.
            if existing:
                os.fsync(file.fileno())
        patiently(lambda: draft.replace(target))
    finally:
        with suppress(OSError):
            draft.unlink()
