"""The CSV and JSON files beside the site's pages, and the page that documents them."""

from collections.abc import Iterable, Sequence

from analytics.language.catalogue import Catalogue
from analytics.render.datasets import Dataset, dictionary, merged
from analytics.render.html.addresses import PREFIX
from analytics.reporting.exhibits import (
    Column,
    Exhibit,
    Item,
    Link,
    Links,
    Paragraph,
    Table,
    Title,
)
from analytics.reporting.file_names import slug
from analytics.reporting.outline import walk
from analytics.reporting.publication import Report
from analytics.reporting.tables import table

DATA_REPORT = f"{PREFIX}data"


def data_tables(exhibits: Sequence[Exhibit]) -> dict[str, Table]:
    """A page's tables that come as data too, by their names. The first of a name has it."""
    tables = [x for x in walk(exhibits) if isinstance(x, Table) and slug(x.data) and x.height]
    return {slug(one.data): one for one in reversed(tables)}


def data_stem(page: str, name: str) -> str:
    """`athletes/7.html` has `athletes/7.matches`, and `ranking/index.html` has `ranking/list`."""
    folder, slash, file = page.removesuffix(".html").rpartition("/")
    return f"{folder}{slash}{name if file == 'index' else f'{file}.{name}'}"


def documented(samples: Iterable[tuple[str, Table]], say: Catalogue) -> list[Dataset]:
    """One of each kind of data file, named by the pattern of its address, with every column."""
    found: dict[str, list[Table]] = {}
    for stem, one in samples:
        found.setdefault(stem, []).append(one)
    return [merged(stem, tables, say) for stem, tables in sorted(found.items())]


def data_report(datasets: Sequence[Dataset], say: Catalogue) -> Report:
    meanings = dictionary(datasets)
    columns = [
        Column("column", say("Column"), under="type"),
        Column("meaning", say("Meaning")),
    ]
    exhibits: list[Exhibit] = [
        Title(say("Open data")),
        Paragraph(
            say(
                "A table with CSV and JSON under it comes in both forms, in UTF-8, with English"
                " column names and plain numbers. The files lie beside their page, and their"
                " addresses never change. Add .csv or .json to an address below."
            )
        ),
        Links(
            [Item(f"dictionary.{x}", Link("file", f"data/dictionary.{x}")) for x in ("csv", "json")]
        ),
    ]
    for (name,), rows in meanings.group_by("table", maintain_order=True):
        exhibits.append(table(rows, columns, say, title=name))
    return Report(DATA_REPORT, exhibits)
