"""Users' text in a Markdown file."""

import re

_UNSEEN = re.compile(r"[\s\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]+")
# Markup anywhere; what starts a list or a rule; and what turns an address into a link.
_MARKUP = re.compile(
    r"[\\`*_\[\]<>|#~$@]|&(?=#?\w+;)|^[-+=](?![^\W_])|:(?=\S)|(?<=www)\.", re.IGNORECASE
)
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?!\S)")


def as_text(text: str) -> str:
    """One line that Markdown shows just as it was typed."""
    escaped = _MARKUP.sub(r"\\\g<0>", _UNSEEN.sub(" ", text).strip())
    return _LIST_NUMBER.sub(r"\1\\\2", escaped)
