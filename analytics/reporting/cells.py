"""A notebook's cells: their code compiled, and their Markdown read and translated."""

import ast
from collections.abc import Mapping
from functools import cache
from itertools import pairwise
from types import CodeType
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token

from analytics.language.catalogue import catalogue

# The tags that publishing reads, besides papermill's `parameters`.
SUBJECT = "subject"
UNPUBLISHED = "unpublished"
LAB_ONLY = "lab-only"
NO_PDF = "no-pdf"
OPTIONAL = "optional"


def compiled(source: str, name: str = "<cell>") -> tuple[CodeType, CodeType]:
    """A cell's statements, and the last expression, whose value it shows."""
    module = ast.parse(source, name)
    shown: ast.expr = ast.Constant(None)
    is_silenced = source.rstrip().endswith(";")
    if module.body and isinstance(last := module.body[-1], ast.Expr) and not is_silenced:
        module.body.pop()
        shown = last.value
    expression = ast.fix_missing_locations(ast.Expression(shown))
    return compile(module, name, "exec"), compile(expression, name, "eval")


def translated(markdown: str, lang: str) -> str:
    """The whole cell is the key, so prose that a user has edited stays as it is written."""
    return catalogue(lang)(markdown)


def translated_notebook(notebook: Mapping[str, Any], lang: str) -> dict[str, Any]:
    """A copy of a notebook's JSON for readers of `lang`. Each cell remembers its English."""

    def copy(cell: dict[str, Any]) -> dict[str, Any]:
        english = "".join(cell["source"])
        local = translated(english, lang) if cell["cell_type"] == "markdown" else english
        if local == english:
            return cell
        metadata = cell["metadata"] | {"translation": {"of": english, "is": local}}
        return cell | {"source": local.splitlines(keepends=True), "metadata": metadata}

    return {**notebook, "cells": list(map(copy, notebook["cells"]))}


def original_source(cell: Mapping[str, Any]) -> str:
    """A cell's text. A translation that nobody has edited counts as its English."""
    source, translation = "".join(cell["source"]), cell["metadata"].get("translation", {})
    return str(translation["of"]) if translation.get("is") == source else source


@cache
def parser() -> MarkdownIt:
    reader = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
    # A picture that could not be embedded would be fetched from the network.
    reader.add_render_rule("image", lambda self, tokens, at, *rest: self.text(tokens, at, *rest))
    return reader


def plain_text(inline: Token) -> str:
    return "".join(" " if t.type == "softbreak" else t.content for t in inline.children or ())


def plain_blocks(markdown: str) -> list[tuple[str, str]]:
    """The HTML tag and the plain text of each heading and paragraph."""
    pairs = pairwise(parser().parse(markdown))
    return [(opening.tag, plain_text(text)) for opening, text in pairs if text.type == "inline"]
