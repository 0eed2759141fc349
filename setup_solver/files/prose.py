"""Tells a player's sentences and figures from the lists on a sheet."""

from __future__ import annotations

import re

from setup_solver.files.typography import plain

_EVERYDAY_WORD = re.compile(
    r"\b(?:i|me|my|you|your|we|our|he|his|they|their|it|its|this|that|these|is|are|was|were|be|been|am|will|would"
    r"|should|can|could|may|have|has|had|do|does|did|not|so|but|if|as|to|for|from|about|just|very|too|here|there"
    r"|now|then|what|how|please|hope|looks?|seems?|let|see|good|thanks"
    r"|oh|oops|sorry|put|forgot)\b|[!?]\s*+$",
    re.IGNORECASE,
)
_FIGURE = (
    r"\d++(?:\.\d++)? ?(?:(?:ground|air|naval|combat) )?"
    r"(?:BRPs?|factors?|units?|counters?|ships|points?|pts|CF|f)\b"
    r"|(?:BRPs?|factors|units|counters|points|value|cost|totals?) ?[:=]? ?\d++"
)
VALUES = re.compile(
    rf"(?:(?:totals?|worth|=):? ?)?(?:{_FIGURE})(?: (?:in )?(?:total|all))?\.?", re.IGNORECASE
)
# Words that stand for units without naming them.
VAGUE_UNITS = re.compile(
    r"\b(?:the rest|rest of|remainder|remaining|everything|everyone|all (?:the|my|other|else)|the others"
    r"|(?:the|my) (?:whole |entire )?(?:fleet|navy|army|air force|ships)|same as|as before|as usual)\b",
    re.IGNORECASE,
)
SECOND_THOUGHTS = re.compile(
    r"\b(?:make (?:that|it) (?:\d|one|two|three|four|five)|(?:forget|ignore|disregard|scratch|strike|delete) "
    r"(?:that|the (?:last|first|above|previous) (?:line|one|entry|hex)|the above))",
    re.IGNORECASE,
)
# The title of lists that are not the setup, or not the only one.
OTHER_VERSION = re.compile(
    r"(?:(?:my|the|for reference,?) )*(?:(?:old|previous|earlier|last game's) (?:set-?up|version|deployment)"
    r"(?: was)?|(?:option|plan|variant) [B-Z2-9]|alternative(?:ly)?)\s*+:?$",
    re.IGNORECASE,
)
MAIL_HEADER = re.compile(
    r"(?:from|to|cc|bcc|date|sent|subject|reply-to|re|fwd?|von|an|gesendet|betreff|de|objet)\s*+:",
    re.IGNORECASE,
)
SIGN_OFF = re.compile(
    r"--$|(?:(?:all the |very |kind(?:est)? |warm(?:est)? |many |best |with )*+"
    r"(?:cheers|regards|best|wishes|thanks|thank you|yours|sincerely|good luck|your (?:move|turn)|over to you"
    r"|see you|take care|ciao|bye|sent from|get outlook))\b",
    re.IGNORECASE,
)


def is_prose(text: str) -> bool:
    """Whether the text reads as a sentence, and not as a name or a list."""
    return bool(_EVERYDAY_WORD.search(text))


def is_value(text: str) -> bool:
    """Whether the text only gives a figure, such as `12 BRPs` or `total 8 factors`."""
    return len(text) < 60 and bool(VALUES.fullmatch(plain(text)))
