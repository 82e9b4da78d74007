"""The Markdown that notebooks' authors write. Raw HTML in it stays text."""

from functools import cache
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token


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
