import mimetypes
import socket
from urllib.request import ProxyHandler, build_opener

import pytest
from click.testing import CliRunner

from setup_solver.cli import main
from tests.web.helpers import Server


def test_serve_announces_a_loopback_address_that_answers(tmp_path):
    with Server(tmp_path) as server, build_opener(ProxyHandler({})).open(server.url) as response:
        assert server.announced == {"format": 1, "url": server.url, "port": server.announced["port"]}
        assert server.url == f"http://127.0.0.1:{server.announced['port']}/"
        assert b"Setup workbench" in response.read()


def test_a_port_in_use_is_bad_input(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        result = CliRunner().invoke(main, ["serve", "--no-browser", "--port", port, "--state", str(tmp_path)])
    assert result.exit_code == 2
    assert f"Port {port} is in use" in result.output


@pytest.mark.parametrize(
    ("path", "kind"),
    [("main.js", "text/javascript"), ("styles/page.css", "text/css"), ("icon.svg", "image/svg+xml")],
)
def test_files_have_their_types_whatever_the_windows_registry_says(client, monkeypatch, path, kind):
    monkeypatch.setattr(mimetypes, "guess_type", lambda *_: ("text/plain", None))
    with client.get(f"/static/{path}") as response:
        assert response.mimetype == kind
