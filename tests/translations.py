"""Brings each language's .po file up to date with the English texts, and says what it lacks.

`uv run python -m tests.translations` updates them all. Given a code, it also starts that language.
"""

import ast
import io
import json
import re
import sys
from contextlib import redirect_stdout
from pathlib import Path
from string import Formatter
from unittest.mock import patch

import typer.main
from babel.messages import Catalog, pofile

from analytics.cli.app import build_app
from analytics.language import FOLDER, languages
from analytics.language.catalogue import vocabulary
from analytics.rulebook.book import SECTIONS

ROOT = Path(__file__).parents[1]
SINGULAR, PLURAL = ("_", "N_", "say", "_say"), ("ngettext", "plural")


def english_texts():
    """A catalogue of every text, each with the files that hold it."""
    found = Catalog(fuzzy=False)

    def add(texts, source):
        for context, text in texts:
            if re.search(r"[^\W\d_]|“", re.sub(r"{\w+}", "", str(text))):
                found.add(text, context=context, locations=[(source, None)])

    add(in_vocabulary(), "analytics/language/vocabulary.toml")
    add(in_help(), "--help")
    add(in_settings(), "analytics/rulebook")
    readers = {"analytics/**/*.py": in_code, "notebooks/*.ipynb": in_notebook}
    for pattern, texts_in in readers.items():
        for file in sorted(ROOT.glob(pattern)):
            add(texts_in(file.read_text(encoding="utf-8")), file.relative_to(ROOT).as_posix())
    return found


def in_code(code):
    """Babel's own reader of Python does not see a call inside an f-string."""
    calls = (node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        name = getattr(call.func, "id", None) or getattr(call.func, "attr", None)
        if isinstance(call.func, ast.Call) and ast.unparse(call.func.func) == "catalogue":
            name = "say"
        match name, call.args:
            case "pgettext", [ast.Constant(str(context)), ast.Constant(str(text))]:
                yield context, text
            case "UnknownNameError", [ast.Constant(str(noun)), *_]:
                yield "unknown name", noun
            case _, [ast.Constant(str(one)), ast.Constant(str(other)), *_] if name in PLURAL:
                yield None, (one, other)
            case _, [ast.Constant(str(text)), *_] if name in SINGULAR:
                yield None, text
            case _, [ast.IfExp(_, ast.Constant(str(a)), ast.Constant(str(b))), *_] if (
                name in SINGULAR
            ):
                yield from [(None, a), (None, b)]


def in_notebook(notebook):
    for cell in json.loads(notebook)["cells"]:
        source = "".join(cell["source"])
        yield from [(None, source)] if cell["cell_type"] == "markdown" else in_code(source)


def in_vocabulary():
    for kind, words in vocabulary().items():
        for code, word in words.items():
            if kind == "column":
                yield from ((f"column.{code}", text) for text in word.values())
            else:
                yield kind, word


def in_settings():
    for section in SECTIONS.values():
        for label in map(section.label, section.model_fields):
            yield from (
                (None, text) for text in (label.name, label.meaning, *label.values.values())
            )


def in_help():
    """Whatever the help pages ask to have translated."""

    def show(command):
        with command.context_class(command, help_option_names=["--help"]) as context:
            context.get_help()
        for one in getattr(command, "commands", {}).values():
            show(one)

    with patch("analytics.cli.help._", return_value="-") as asked, redirect_stdout(io.StringIO()):
        show(typer.main.get_command(build_app()))
    return [(None, call.args[0]) for call in asked.call_args_list]


def read(lang):
    file = FOLDER / f"{lang}.po"
    content = file.read_bytes() if file.exists() else b""
    return pofile.read_po(io.BytesIO(content), locale=lang, abort_invalid=True)


def faults(english, translated):
    """A line for each entry that is missing, out of date, or has other places than its English."""
    for source in filter(lambda one: one.id, english):
        one = translated.get(source.id, source.context)
        if not one or not all(forms(one.string)) or one.id != source.id:
            yield f"missing: {source.id!r} ({source.locations[0][0]})"
        elif one.fuzzy:
            yield f"marked fuzzy: {source.id!r}"
        elif not has_places_of(source, one):
            yield f"other places: {source.id!r}"
    for one in translated:
        if one.id and not english.get(one.id, one.context):
            yield f"stale: {one.id!r}"


def has_places_of(source, translation):
    """A singular form may say "one" for its count, or leave out what the English one does."""
    wanted, given = ([places(text) for text in forms(t)] for t in (source.id, translation.string))
    optional = {"count"} if source.pluralizable else set()
    least, most = set.intersection(*wanted) - optional, set.union(*wanted) | optional
    return wanted[-1] <= given[-1] and all(least <= one <= most for one in given)


def forms(text):
    return [text] if isinstance(text, str) else text


def places(text):
    try:
        return {name for _, name, _, _ in Formatter().parse(text) if name is not None}
    except ValueError:
        return {"an unmatched brace"}


def update(english, translated):
    """A reworded text keeps its old translation, marked fuzzy until someone has looked at it."""
    translated.update(english, update_creation_date=False)
    for one in translated:
        one.flags &= {"fuzzy"}
    entries = io.BytesIO()
    pofile.write_po(entries, translated, width=100, omit_header=True, ignore_obsolete=True)
    header = (
        'msgid ""\nmsgstr ""\n'
        f'"Language: {translated.locale_identifier}\\n"\n'
        f'"Plural-Forms: {translated.plural_forms}\\n"\n'
        '"Content-Type: text/plain; charset=utf-8\\n"\n\n'
    )
    (FOLDER / f"{translated.locale_identifier}.po").write_bytes(
        header.encode() + entries.getvalue()
    )


if __name__ == "__main__":
    english = english_texts()
    for lang in sorted({*languages(), *sys.argv[1:]} - {"en"}):
        update(english, read(lang))
        print(*(f"{lang}.po: {fault}" for fault in faults(english, read(lang))), sep="\n")
