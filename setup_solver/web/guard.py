"""Keeps other web sites away from the workbench, which any page in the same browser could otherwise call."""

from __future__ import annotations

import re

from flask import Response, abort, request

# A site can point its own name at the loopback address, so the name is checked as well.
_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:\d+)?", re.IGNORECASE)
_HEADERS = {
    # The map and the balance report carry their own styles and pictures.
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


def refuse_strangers() -> None:
    host = request.headers.get("Host", "")
    if not _OWN_HOST.fullmatch(host):
        abort(403, "The workbench answers only at 127.0.0.1 or localhost.")
    if request.headers.get("Origin", f"http://{host}") != f"http://{host}":
        abort(403, "The workbench answers only its own page.")


def add_safety_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response
