"""What every reader of one cell's text shares."""

import re
import unicodedata

# What a spreadsheet shows for a formula that failed, in English and Spanish.
_FAILED = re.compile(r"#(N/[AD]|NAME\?|¿?NOMBRE\?|¡?[A-Z/0_]{3,}!|#{2,})|Err:\d{3}")
_NOTHING = re.compile(r"[-–—_.\s]+|n/?a|n/d|s/d|null|none|nan", re.IGNORECASE)


class BadCellError(Exception):
    """`fault` follows the header and the value, as in "Points '2O0' is not a whole number."."""

    def __init__(self, fault: str, cure: str) -> None:
        self.fault, self.cure = fault, cure


def tidy(text: str) -> str:
    """One form for every accent and every space, and nothing invisible."""
    if _FAILED.fullmatch(text):
        raise BadCellError(
            "is a formula that has no value.",
            "Open the file in a spreadsheet, mend the formula or type the value, and save it.",
        )
    visible = (c for c in text if c.isspace() or unicodedata.category(c) not in ("Cc", "Cf"))
    return " ".join(unicodedata.normalize("NFC", "".join(visible)).split())


def stands_for_nothing(text: str) -> bool:
    """A dash or the like. In a column of ids, only an empty cell is empty."""
    return not text or bool(_NOTHING.fullmatch(text))
