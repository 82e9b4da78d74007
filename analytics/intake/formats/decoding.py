"""From bytes to text. An old single-byte encoding is known by the words that it spells."""

import codecs
import re

from analytics.intake.formats.sheet import UnreadableError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Windows first: it wins a tie. Then what Excel saves as "MS-DOS" and "Macintosh" text.
_SINGLE_BYTE = ("cp1252", "cp1251", "cp850", "mac-roman", "cp866")
_LATIN = re.compile(r"[a-záéíóúüñçãõâêîôûàèìòùäëïöåøæœßýÿðþšž]+", re.IGNORECASE)
_CYRILLIC = re.compile(r"[а-яёіїєґў]+", re.IGNORECASE)
_SIGNS = re.compile(r"[“”‘’«»–—…·•€№°ºª´½©®™×\xa0]|^[¡¿]")
_SAMPLE_WORDS = 2_000
_SURE = 0.8

_CURE = "Save it as 'CSV UTF-8', or name its encoding, as in --encoding windows-1251."


def decoded(raw: bytes, encoding: str | None) -> str:
    """The text, with every line ending in a line feed."""
    marked = next((name for mark, name in _MARKS if raw.startswith(mark)), None)
    text = _decode(raw, marked or _unmarked(raw, encoding)).removeprefix("\ufeff").rstrip("\0\x1a")
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if (at := text.find("\0")) >= 0:
        raise UnreadableError(
            "This holds bytes that are not text: it is damaged, or is not a table.",
            "Save it again from the spreadsheet, as CSV or .xlsx.",
            text.count("\n", 0, at) + 1,
        )
    return text


def _decode(raw: bytes, encoding: str) -> str:
    try:
        return raw.decode(encoding)
    except UnicodeDecodeError as error:
        line = raw[: error.start].decode(encoding, "replace").count("\n") + 1
        raise UnreadableError(f"This line is not {encoding} text.", _CURE, line) from error
    except (LookupError, ValueError) as error:
        raise UnreadableError(f"'{encoding}' is not a known encoding.", _CURE) from error


def _unmarked(raw: bytes, named: str | None) -> str:
    """The `named` encoding is for the files that need it: a folder may hold UTF-8 ones too."""
    start = raw[:4096]
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) > len(start) / 8 and min(even, odd) < len(start) / 32:
        return "utf-16-be" if even > odd else "utf-16-le"
    try:
        raw.decode("utf-8")
    except UnicodeDecodeError as error:
        return named or ("latin-1" if b"\0" in start else _single_byte(raw, error.start))
    return named if named and b"\0" in start else "utf-8"


def _single_byte(raw: bytes, first_odd_byte: int) -> str:
    sample = raw[max(0, first_odd_byte - 1_000_000) : first_odd_byte + 1_000_000]
    found = dict.fromkeys(re.findall(rb"[A-Za-z\x80-\xff]+", sample))
    words = [word for word in found if not word.isascii()][:_SAMPLE_WORDS]
    line = raw.count(b"\n", 0, first_odd_byte) + 1
    if any(map(_is_utf8_word, words)):
        fault = "This line is in another encoding than the rest of the file, which is UTF-8."
        raise UnreadableError(fault, "Type its accented letters again.", line)
    scores = {name: sum(_is_word(word, name) for word in words) for name in _SINGLE_BYTE}
    best = max(scores, key=scores.__getitem__)
    if scores[best] < _SURE * len(words):
        raise UnreadableError(f"The encoding of this text is unclear{_hint(sample)}.", _CURE, line)
    return best


def _is_utf8_word(word: bytes) -> bool:
    return len(word) > 2 and _is_word(word, "utf-8")


def _is_word(word: bytes, encoding: str) -> bool:
    try:
        text = word.decode(encoding)
    except UnicodeDecodeError:
        return False
    is_cut = re.search("[a-zA-Z][–—][a-z]", text)
    return not is_cut and all(map(_is_well_spelt, filter(None, _SIGNS.split(text))))


def _is_well_spelt(word: str) -> bool:
    # Cyrillic misread as Latin is all accents; Latin misread as Cyrillic mixes two alphabets.
    is_latin = _LATIN.fullmatch(word) and (len(word) == 1 or re.search("[A-Za-z]", word))
    capital_inside = not word.isupper() and any(c.isupper() and not c.isascii() for c in word[1:])
    return bool(is_latin or _CYRILLIC.fullmatch(word)) and not capital_inside


def _hint(sample: bytes) -> str:
    from charset_normalizer import from_bytes

    likeliest = from_bytes(sample[:100_000]).best()
    return f" (it may be {likeliest.encoding})" if likeliest else ""
