"""The command that starts the browser workbench."""

from __future__ import annotations

from pathlib import Path

import click

from setup_solver.api.shells import FORMAT
from setup_solver.cli.options import json_option
from setup_solver.cli.output import as_json, say, wants_json


@click.command()
@click.option(
    "--port", type=click.IntRange(0, 65535), metavar="N", help="Listen here; 0 takes any free port."
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@click.option(
    "--state",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="Keep your saved games in this folder instead of your user folder.",
)
@json_option
def serve(port: int | None, no_browser: bool, state: Path | None) -> None:
    """Set up on the map in your browser, and see the verdict as you go."""
    import webbrowser
    from threading import Thread

    from setup_solver.web.server import Workbench

    workbench = Workbench(state or Path(click.get_app_dir("setup-solver")), port)
    if wants_json():
        say(as_json({"format": FORMAT, "url": workbench.url, "port": workbench.port}))
    else:
        say(f"The workbench is at {workbench.url}\nPress Ctrl-C to stop it. Your work is kept.")
    if not no_browser:
        # Some browsers do not return until they are closed.
        Thread(target=webbrowser.open, args=[workbench.url], daemon=True).start()
    workbench.run()
