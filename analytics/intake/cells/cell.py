"""What every reader of one cell's text shares."""

import re
import unicodedata

from analytics.facts.spellings import spelt
from analytics.language import _

# What a spreadsheet shows for a formula that failed, in any language.
_FAILED = re.compile(r"#(N/[AD]|¿?[A-Z]{3,}\?|¡?[A-Z/0_]{3,}!|#{2,})|Err:\d{3}")
# Joiners are kept: some scripts spell with them.
_INVISIBLE = re.compile(
    r"[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]"
)


class BadCellError(Exception):
    """In `fault`, the places `{header}` and `{text}` are left for the caller to fill."""

    def __init__(self, fault: str, cure: str) -> None:
        self.fault, self.cure = fault, cure


def tidy(text: str) -> str:
    """One form for every accent and every space, and nothing invisible."""
    if _FAILED.fullmatch(text):
        raise BadCellError(
            _("Under '{header}', '{text}' is a formula that has no value."),
            _("Open the file in a spreadsheet, mend the formula or type the value, and save it."),
        )
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


def stands_for_nothing(text: str) -> bool:
    """A dash or the like. In a column of ids, only an empty cell is empty."""
    return not text.strip("-–—_. ") or text.lower() in spelt("words", "nothing")
