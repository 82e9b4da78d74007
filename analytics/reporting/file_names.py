"""File names for ids that users chose: safe in an address, and on every system."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable

LONGEST = 48
# Windows keeps these for devices, whatever follows the dot. CON is also a federation's code.
_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


def slug(text: str) -> str:
    letters = "".join(
        c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c)
    )
    return re.sub(r"[^a-z0-9_]+", "-", letters.lower())[:LONGEST].strip("-")


def file_names(ids: Iterable[str], taken: Collection[str] = ()) -> dict[str, str]:
    """A different name for each id. One that loses more than its case gains a hash of the id."""
    slugs = {id: slug(id) for id in ids}
    uses = Counter(id.lower() for id in slugs)

    def name(id: str, short: str) -> str:
        is_whole = short and short == id.lower() and uses[short] == 1
        if is_whole and short not in taken and not _DEVICE.fullmatch(short):
            return short
        return f"{short}-{hashlib.sha256(id.encode()).hexdigest()[:8]}".lstrip("-")

    return {id: name(id, short) for id, short in slugs.items()}
