import subprocess
import sys

_IMPORT_EVERYTHING = """
import importlib, pkgutil
import setup_solver
from setup_solver.game import data

for module in pkgutil.walk_packages(setup_solver.__path__, "setup_solver."):
    importlib.import_module(module.name)
    assert not data.load_table.cache_info().currsize, module.name
"""


def test_no_table_is_read_at_import():
    subprocess.run([sys.executable, "-c", _IMPORT_EVERYTHING], check=True)
