"""Sentences that sum up a table."""

import polars as pl

from analytics.language.catalogue import Catalogue
from analytics.reporting.exhibits import Paragraph


def summary(*sentences: str, bulletin: bool = True) -> Paragraph | None:
    """A paragraph of whichever sentences there is reason to say."""
    text = " ".join(filter(None, sentences))
    return Paragraph(text, bulletin=bulletin) if text else None


def leaders(say: Catalogue, key: str, rows: pl.DataFrame, name: str, **values: object) -> str:
    """A sentence about `rows`, who may be several, from the figures of the first of them."""
    if rows.is_empty():
        return ""
    names = rows[name].to_list()
    if len(names) > 3:
        names = [*names[:2], say("word.so_many_more", count=len(names) - 2)]
    figures = rows.row(0, named=True) | values
    return say(key, **figures | {"names": names, "count": rows.height})
