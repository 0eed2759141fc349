"""The limits and the safe writing that the workbench shares with the command line."""

from setup_solver.files.atomic import write_atomically
from setup_solver.files.decoding import MOST_BYTES
from setup_solver.files.sheets.writing import FORMATS

__all__ = ["FORMATS", "MOST_BYTES", "write_atomically"]
