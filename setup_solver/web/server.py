"""Serves the workbench on the loopback address."""

from __future__ import annotations

import logging
import socket
from pathlib import Path

from waitress.server import create_server

from setup_solver.api import InputError
from setup_solver.api.workbench.storage import MOST_BYTES
from setup_solver.web.app import create_app

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8939
_THREADS = 8


def _listener(port: int | None) -> socket.socket:
    try:
        return socket.create_server((LOOPBACK, USUAL_PORT if port is None else port))
    except OSError:
        if port is None:
            return socket.create_server((LOOPBACK, 0))
        raise InputError(
            f"Port {port} is in use, or is not open to you. Choose another with --port."
        ) from None


class Workbench:
    """Listens from the moment it is made, so its address can be given out before `run`."""

    def __init__(self, state_folder: Path, port: int | None = None) -> None:
        listener = _listener(port)
        self.port: int = listener.getsockname()[1]
        self.url = f"http://{LOOPBACK}:{self.port}/"
        # A page load queues a few requests, which is no cause for a warning.
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        # Looser than the application's own limit, which is refused in plainer words.
        self._server = create_server(
            create_app(state_folder),
            sockets=[listener],
            threads=_THREADS,
            max_request_body_size=2 * MOST_BYTES,
        )

    def run(self) -> None:
        """Until Ctrl-C."""
        self._server.run()
