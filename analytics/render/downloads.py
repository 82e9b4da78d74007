"""The exhibits that offer a publication's files."""

from collections.abc import Sequence

import polars as pl

from analytics.language.catalogue import Catalogue
from analytics.render.datasets import DICTIONARY, Dataset
from analytics.reporting.exhibits import Column, Exhibit, Heading, Item, Link, Links, Paragraph
from analytics.reporting.tables import table


def downloads(
    documents: dict[str, str], tables: Sequence[Dataset], notebooks: Sequence[str], say: Catalogue
) -> list[Exhibit]:
    """`documents` are the PDF and the workbook, by file, with their labels."""
    cards = [
        Item(
            label,
            Link("file", file),
            say(f"release.{'pdf' if '.pdf' in file else 'workbook'}_detail"),
        )
        for file, label in documents.items()
    ]
    meanings = Item(
        say("workbook.dictionary"), Link("file", DICTIONARY), say("release.dictionary_detail")
    )
    return [
        Heading(say("release.downloads")),
        Links([*cards, meanings] if tables else cards),
        *(_open_data(tables, say) if tables else []),
        Heading(say("release.notebooks")),
        Links([Item(file.rpartition("/")[2], Link("file", file)) for file in notebooks]),
    ]


def _open_data(tables: Sequence[Dataset], say: Catalogue) -> list[Exhibit]:
    listing = pl.DataFrame(
        {
            "title": [one.title for one in tables],
            "name": [one.name for one in tables],
            "rows": [one.frame.height for one in tables],
            "formats": [["CSV", "JSON"] for _ in tables],
            "files": [[one.file("csv"), one.file("json")] for one in tables],
        }
    )
    columns = [
        Column("title", say("workbook.table"), under="name"),
        Column("rows", say("workbook.rows")),
        Column("formats", say("release.formats"), link="file", link_by="files"),
    ]
    introduction = Paragraph(say("release.data_text"))
    return [Heading(say("release.data")), introduction, table(listing, columns, say)]
