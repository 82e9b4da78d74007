"""What the pages' script needs to find a name whatever its accents, word order or alphabet."""

import json
import re
import unicodedata
from collections.abc import Iterable
from functools import cache

from anyascii import anyascii
from babel.numbers import get_decimal_symbol
from markupsafe import Markup

from analytics.facts.spellings import spelt
from analytics.intake.cells.federations import federation_name
from analytics.language import languages
from analytics.language.catalogue import Catalogue
from analytics.render.html.body import asset

# Latin letters such as ł and ø, then Greek, Cyrillic, Armenian and Georgian.
_ALPHABETS = ((0xDF, 0x17F), (0x259, 0x259), (0x3B1, 0x4FF), (0x561, 0x586), (0x10D0, 0x10F0))


def script(federations: Iterable[str]) -> Markup:
    """A whole page's script. It finds each of `federations` by its name too."""
    return tables_script(federations) + asset("page.js")


def tables_script(federations: Iterable[str] = ()) -> Markup:
    """Defines `enlivenTables(root, words)`, whose `words` are `script_words`."""
    known = {"letters": _letters(), "federations": {c: _names(c) for c in sorted(federations)}}
    return assignment("const known", known) + asset("matching.js", "tables.js")


def script_words(say: Catalogue) -> dict[str, str]:
    return {
        "decimal": get_decimal_symbol(say.locale),
        "filter": say("Search this table"),
        "found": say("{found} of {count}"),
        "all": say("Show all {count} rows"),
        "columns": say("All columns"),
        "pick": say("Head to head with…"),
        "results": say("Found: {count}"),
        "nothing": say("Nothing was found. Try fewer letters."),
    }


def assignment(target: str, value: object) -> Markup:
    """A line of JavaScript that no name can break out of, even inside a page."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", r"\u003c")
    return Markup(f"{target} = {text};\n")


@cache
def _names(code: str) -> str:
    names = (federation_name(code, lang) for lang in (*languages(), "ru"))
    others = (re.sub(r"\. (?=[A-Z]{2})", "", one) for one in spelt("federations", code))  # EEUU
    return " ".join(dict.fromkeys((*names, *others)))


@cache
def _letters() -> dict[str, str]:
    """The Latin spelling of each small letter that is more than a letter with an accent."""
    letters = (chr(code) for first, last in _ALPHABETS for code in range(first, last + 1))
    plain = (c for c in letters if c.islower() and not unicodedata.decomposition(c))
    return {letter: anyascii(letter).lower() for letter in plain}
