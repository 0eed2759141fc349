"""Takes the sheet out of a saved mail. Import it only when needed: the email package is slow to load."""

from __future__ import annotations

import re
from email import message_from_bytes, policy
from email.errors import MessageError
from email.message import EmailMessage
from pathlib import PurePath
from typing import NamedTuple

from setup_solver.files.decoding import decode
from setup_solver.files.sheets.mail.html_text import html_to_text, strikes_out
from setup_solver.files.typography import shown
from setup_solver.files.units.words import mentions_units
from setup_solver.game.errors import InputError, Problem

_SHEET_SUFFIXES = (".txt", ".csv", ".tsv", ".xlsx", ".json", ".md")
_DIRECTIVE = re.compile(r"^\W{0,9}(?:scenario|set)\s*+:", re.IGNORECASE | re.MULTILINE)
_QUOTING = re.compile(r">*+ ?")


class Mail(NamedTuple):
    """The sheet in a mail. `attachment` is its file's name, or empty if it is the mail's own text."""

    sheet: bytes
    attachment: str
    # What else the mail holds, in words.
    left_out: list[str]


def open_mail(data: bytes, source: str) -> Mail:
    try:
        text, files = _contents(message_from_bytes(data, policy=policy.default), source)
    except InputError:
        raise
    except (MessageError, RecursionError, LookupError, ValueError, AttributeError, TypeError):
        message = "This mail is damaged, or in an unknown encoding. Copy its text into a plain text file."
        raise InputError(Problem(message, source)) from None
    sheets = [each for each in files if PurePath(each[0]).suffix.lower() in _SHEET_SUFFIXES]
    others = [f"the attachment {shown(name)}" for name, content in files if (name, content) not in sheets]
    if not sheets:
        return Mail(text.encode(errors="replace"), "", others)
    own = "\n".join(line for line in text.split("\n") if not line.startswith(">"))
    holders = ["its text"] * bool(mentions_units(own) or _DIRECTIVE.search(own))
    holders += [shown(name) for name, _ in sheets]
    if len(holders) > 1:
        message = (
            f"This mail may hold a setup in {' and in '.join(holders)}. "
            "Save what you mean to check as files, and name those."
        )
        raise InputError(Problem(message, source))
    return Mail(sheets[0][1], sheets[0][0], [*["the text of the mail"] * bool(text.strip()), *others])


def _contents(part: EmailMessage, source: str) -> tuple[str, list[tuple[str, bytes]]]:
    """A part's text, and its attachments by name."""
    if not part.is_multipart():
        name = part.get_filename()
        if part.get_content_maintype() == "text" and not name and not part.is_attachment():
            return _text(part, source), []
        return "", [(name or part.get_content_type(), _bytes(part))]
    inner = [each for each in part.iter_parts() if isinstance(each, EmailMessage)]
    contents = [_contents(each, source) for each in inner]
    texts = [text for text, _ in contents if text.strip()]
    if part.get_content_subtype() == "alternative":
        # The plain text shows no sign of what was struck out.
        texts = [text for text in texts if strikes_out(text)][:1] or texts[:1]
    if part.get_content_type() == "message/rfc822":
        texts = [re.sub(r"(?m)^", "> ", text) for text in texts]
    return "\n".join(texts), [file for _, files in contents for file in files]


def _bytes(part: EmailMessage) -> bytes:
    payload = part.get_payload(decode=True)
    return payload if isinstance(payload, bytes) else b""


def _text(part: EmailMessage, source: str) -> str:
    data = _bytes(part)
    charset = part.get_content_charset("us-ascii")
    text = decode(data if charset == "us-ascii" else data.decode(charset).encode(), source)
    if part.get_content_subtype() == "html":
        return html_to_text(text)
    flowed = str(part.get_param("format", "")).lower() == "flowed"
    return _unflowed(text, str(part.get_param("delsp", "")).lower() == "yes") if flowed else text


def _unflowed(text: str, added_spaces: bool) -> str:
    """RFC 3676: a line that ends in a space was wrapped by the sender's program."""
    lines: list[list[str]] = []
    open_depth = None
    for line in text.split("\n"):
        content = _QUOTING.sub("", line, count=1)
        depth = len(line) - len(line.lstrip(">"))
        if depth != open_depth:
            lines.append([">" * depth + " " * bool(depth)])
        wrapped = content.endswith(" ") and content != "-- "
        lines[-1].append(content[:-1] if wrapped and added_spaces else content)
        open_depth = depth if wrapped else None
    return "\n".join(map("".join, lines))
