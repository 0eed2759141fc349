"""What the command line and the workbench need besides the public functions."""

from setup_solver.files.atomic import atomic_file, write_atomically
from setup_solver.files.scenarios.layers import CLASSIC
from setup_solver.files.setup_folder import SUFFIXES, SetupFolder
from setup_solver.files.sheets.writing import FORMATS, format_for
from setup_solver.game.units import MEASURES
from setup_solver.rules.findings import EXIT_STATUS, FORMAT, LEGAL, UNDECIDED

__all__ = [
    "CLASSIC",
    "EXIT_STATUS",
    "FORMAT",
    "FORMATS",
    "LEGAL",
    "MEASURES",
    "SUFFIXES",
    "UNDECIDED",
    "SetupFolder",
    "atomic_file",
    "format_for",
    "write_atomically",
]
