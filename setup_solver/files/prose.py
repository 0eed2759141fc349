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
    r"(?:that|the (?:last|first|above|previous) (?:line|one|entry|hex)|the above)"
    r"|(?:drop|cancel|remove|skip|omit|undo|never ?mind) (?:the|that|my) (?:last|first|previous|above)\b"
    r"|(?:double|halve|cancel|undo) that\b|(?:two|three|both) of them\b|only if\b|doubled up\b"
    r"|(?:is|are) (?:all |still )?(?:inverted|face down|un-?built|not (?:yet )?(?:built|placed|there))\b"
    r"|(?:each|every) (?:hex|city|port|stack)\b.{0,20}\b(?:gets|has|holds)\b)",
    re.IGNORECASE,
)
# Beside a unit or above a list, these take it back or leave it open.
WITHDRAWN = re.compile(
    r"\b(?:removed?|deleted?|cancel(?:l?ed)?|ignored?|disregard|scratch(?:ed)?|struck|withdrawn|superseded"
    r"|obsolete|never ?mind|not really|optional|tentative|TBD|(?:only )?if (?:allowed|legal|possible|you)"
    r"|only if|doubled|(?:not on|off)(?: the |[- ])(?:map|board)(?! box)|not (?:used|placed|in play))\b",
    re.IGNORECASE,
)
# Wherever these stand, they change the count or the side of the counters in the lists.
FOR_ALL_LISTS = re.compile(
    r"\b(?:two|three|four|[2-9]) (?:of each|apiece)\b|^(?:all )?(?:inverted|face down)(?: air| units)?:?$",
    re.IGNORECASE,
)
REVISED = re.compile(
    r"\b(?:correct(?:ed|ions?)|revis(?:ed|ion)|edit(?:ed)?|updated?|amend\w+|errat(?:um|a)|fixed|changed?s?"
    r"|old|oops|whoops|typo|mistake|wrong|actually|instead|rather|use this|second thoughts?|after all"
    r"|never ?mind|no wait|I mean|(?:second|2nd) (?:try|attempt)"
    r"|take (?:2|two)|v[2-4]|version|final|redone)\b",
    re.IGNORECASE,
)
# Said of a place once the lists are over, these add to its list or take from it.
AFTERTHOUGHT = re.compile(
    rf"{REVISED.pattern}|\b(?:leave|empty|vacant|vacate|unoccupied|nothing|drop|forget|cancel|delete"
    r"|omit|skip|disregard|strike|replaces?|make(?! sure)|is now|same|ditto|likewise|another|extra"
    r"|reverse|transfer|(?:one|two|three|both|\d) (?:more|less|fewer|of|in|at|to|go(?:es)?)"
    r"|(?:take|pull)\b.{1,40}\b(?:out|off))\b"
    r"|, not\b|^.{0,25}\b(?:too|as well)\W*+$|^s/",
    re.IGNORECASE,
)
# Between lists, a title with these words may head another turn's, or ones that are only thought of.
NOT_THE_SETUP = re.compile(
    r"^(?:or|if|unless|otherwise|in case)\b(?!.*[.!?]$)|^(?:spring|summer|fall|winter) '?\d+:?$"
    r"|\b(?:builds|purchases|reinforcements|redeployments?|construction"
    r"|after (?:my |the )?(?:move\w*|combat)|(?:next|last) (?:turn|time|game)|turn (?:[2-9]|two)"
    r"|your (?:units|forces|set-?up)|expect|guess|suggest\w*|for (?:example|reference|comparison)"
    r"|alternat\w+|fallback|previously|originally|used to)\b(?!.*[.!?]$)",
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
