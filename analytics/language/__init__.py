"""Translation through gettext. The English text is the key, and `{name}` marks a value's place."""

import gettext
import io
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent
_language = ContextVar("language", default="en")


def languages() -> list[str]:
    """English, and the code of each language that has a .po file."""
    return sorted({"en", *(file.name.partition(".")[0] for file in FOLDER.glob("*.po"))})


def current_language() -> str:
    return _language.get()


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
    found = gettext.NullTranslations()
    for file in sorted(FOLDER.glob(f"{lang}.*po")):
        from babel.messages import mofile, pofile

        compiled = io.BytesIO()
        mofile.write_mo(compiled, pofile.read_po(io.BytesIO(file.read_bytes()), locale=lang))
        found.add_fallback(gettext.GNUTranslations(io.BytesIO(compiled.getvalue())))
    return found


def _(text: str, /, **values: object) -> str:
    """`text` in the current language. With no values, its places are left to be filled later."""
    message = translations(current_language()).gettext(text)
    return message.format_map(values) if values else message


def ngettext(one: str, other: str, /, count: int, **values: object) -> str:
    return (
        translations(current_language()).ngettext(one, other, count).format(count=count, **values)
    )


def N_(text: str) -> str:  # noqa: N802 (gettext's own name for it)
    """Marks a constant for translation, which happens where it is shown."""
    return text


def plural(one: str, other: str) -> tuple[str, str]:
    """As `N_`, for a text whose form depends on its `{count}`."""
    return one, other
