"""Translation through gettext. The English text is the key, and `{name}` marks a value's place."""

import gettext
import io
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent
LANGUAGE_VARIABLE = "DOMINORANK_LANG"
LANGUAGE_FILE = "language.txt"
_language = ContextVar("language", default="")


def languages() -> list[str]:
    """English, and the code of each language that has a .po file."""
    return sorted({"en", *(file.stem for file in FOLDER.glob("*.po"))})


def current_language() -> str:
    return _language.get() or default_language()


def default_language() -> str:
    """That of the environment, else that of the working folder, else English."""
    chosen = os.environ.get(LANGUAGE_VARIABLE, "").strip()
    if not chosen and Path(LANGUAGE_FILE).is_file():
        # A code is plain letters, whatever encoding the file was saved in.
        chosen = re.sub(r"[^\w-]", "", Path(LANGUAGE_FILE).read_text("ascii", errors="ignore"))
    return language_code(chosen or "en")


def language_code(written: str) -> str:
    """`ES` and `es_VE.UTF-8` both mean `es`."""
    return re.split(r"[-_.]", written.lower())[0]


@contextmanager
def speaking(lang: str) -> Iterator[None]:
    """Messages that are made inside the block are in `lang`."""
    token = _language.set(lang)
    try:
        yield
    finally:
        _language.reset(token)


@cache
def translations(lang: str) -> gettext.NullTranslations:
    """English has no file, so it never waits for Babel."""
    if lang == "en" or lang not in languages():
        return gettext.NullTranslations()
    from babel.messages import mofile, pofile

    compiled = io.BytesIO()
    mofile.write_mo(compiled, pofile.read_po(io.BytesIO((FOLDER / f"{lang}.po").read_bytes())))
    return gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))


def _(text: str, /, **values: object) -> str:
    """`text` in the current language. With no values, its places are left to be filled later."""
    message = translations(current_language()).gettext(text)
    return message.format_map(values) if values else message


def ngettext(one: str, other: str, /, count: int, **values: object) -> str:
    return (
        translations(current_language()).ngettext(one, other, count).format(count=count, **values)
    )


def pgettext(context: str, text: str) -> str:
    """For a word whose translation depends on where it stands."""
    return translations(current_language()).pgettext(context, text)


def N_(text: str) -> str:  # noqa: N802 (gettext's own name for it)
    """Marks a constant for translation, which happens where it is shown."""
    return text


def plural(one: str, other: str) -> tuple[str, str]:
    """As `N_`, for a text whose form depends on its `{count}`."""
    return one, other
