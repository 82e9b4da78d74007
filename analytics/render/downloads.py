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
    details = {"pdf": say("To print, sign and file"), "xlsx": say("Every table, a sheet each")}
    cards = [
        Item(label, Link("file", file), details[file.rpartition(".")[2]])
        for file, label in documents.items()
    ]
    meanings = Item(
        say("Data dictionary"),
        Link("file", f"{DICTIONARY}.csv"),
        say("What each column means (CSV)"),
    )
    return [
        Heading(say("Downloads")),
        Links([*cards, meanings] if tables else cards),
        *(_open_data(tables, say) if tables else []),
        Heading(say("The notebooks that wrote these pages")),
        Links([Item(file.rpartition("/")[2], Link("file", file)) for file in notebooks]),
    ]


def _open_data(tables: Sequence[Dataset], say: Catalogue) -> list[Exhibit]:
    listing = pl.DataFrame(
        {
            "title": [one.title for one in tables],
            "name": [one.name for one in tables],
            "rows": [one.frame.height for one in tables],
            "formats": [["CSV", "JSON"] for _ in tables],
            "files": [[f"{one.stem}.csv", f"{one.stem}.json"] for one in tables],
        }
    )
    columns = [
        Column("title", say("Data table"), under="name"),
        Column("rows", say("Rows")),
        Column("formats", say("Files"), link="file", link_by="files"),
    ]
    text = say(
        "Each table comes as CSV and as JSON, in UTF-8, with English column names and plain"
        " numbers."
    )
    return [Heading(say("Open data")), Paragraph(text), table(listing, columns, say)]
