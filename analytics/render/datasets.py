"""The tables that a publication offers as data: CSV, JSON and their dictionary."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count

import polars as pl

from analytics.language.catalogue import Catalogue
from analytics.reporting.exhibits import Column, Heading, Table
from analytics.reporting.file_names import file_names
from analytics.reporting.flat_tables import as_csv, as_json
from analytics.reporting.outline import walk
from analytics.reporting.publication import Report, title_of
from analytics.reporting.tables import described

# The data name of a bare frame: it is then called after its notebook and its turn on the page.
UNNAMED = "*"
DICTIONARY = "data/dictionary"


@dataclass(frozen=True)
class Dataset:
    name: str  # fit for a file
    title: str
    columns: Sequence[Column]
    frame: pl.DataFrame

    @property
    def stem(self) -> str:
        return f"data/{self.name}"


@dataclass(frozen=True)
class _Part:
    table: Table
    subject: str | None
    page_title: str
    title: str


def datasets(reports: Sequence[Report], say: Catalogue) -> list[Dataset]:
    """A report's tables that share a data name are stacked, under their subjects' ids."""
    found: dict[str, tuple[Report, list[_Part]]] = {}
    for report in reports:
        for name, part in _parts(report, say):
            is_anothers = name in found and found[name][0] is not report
            key = f"{report.name}-{name}" if is_anothers else name
            found.setdefault(key, (report, []))[1].append(part)
    names = file_names(found, taken=("dictionary",))
    return [_stacked(names[key], *found[key], say) for key in found]


def _parts(report: Report, say: Catalogue) -> Iterator[tuple[str, _Part]]:
    for subject, exhibits in report.pages():
        title, heading, turns = title_of(exhibits), "", count(1)
        page_title = title.text if title else report.label(say)
        for shown in walk(exhibits):
            if isinstance(shown, Heading):
                heading = shown.text
            elif isinstance(shown, Table) and shown.data and shown.height:
                name = f"{report.name}-{next(turns)}" if shown.data == UNNAMED else shown.data
                yield name, _Part(shown, subject, page_title, shown.title or heading)


def _stacked(name: str, report: Report, parts: Sequence[_Part], say: Catalogue) -> Dataset:
    shown = {column.name: column for part in reversed(parts) for column in part.table.columns}
    tones = {column.tone_by for column in shown.values()} - shown.keys()
    kind = report.layout.subject
    names = dict.fromkeys(n for part in parts for n in part.table.values if n not in tones)
    values: dict[str, list[object]] = {
        n: [v for p in parts for v in p.table.values.get(n, [None] * p.table.height)] for n in names
    }
    if any(part.subject is not None for part in parts):
        subjects: list[object] = [p.subject for p in parts for _ in range(p.table.height)]
        if values.get(kind, subjects) == subjects:
            values = {kind: subjects} | values
        elif len(parts) > 1:
            values = {f"page_{kind}": subjects} | values
    frame = _typed(pl.DataFrame(values, strict=False))
    is_one_page = len({part.subject for part in parts}) == 1
    whose = parts[0].page_title if is_one_page else report.label(say)
    titles = dict.fromkeys(filter(None, (whose, parts[0].title)))
    return Dataset(name, " · ".join(titles), _columns(frame, shown.values(), say), frame)


def frame_of(table: Table) -> pl.DataFrame:
    """One table's data, less the columns that only give a colour."""
    return _typed(_values(table))


def _values(table: Table) -> pl.DataFrame:
    import pyarrow  # type: ignore[import-untyped]

    tones = {c.tone_by for c in table.columns} - {c.name for c in table.columns}
    # Arrow reads columns of lists many times faster than polars does.
    kept = {name: values for name, values in table.values.items() if name not in tones}
    return pl.DataFrame(pyarrow.record_batch(kept))


def merged(name: str, tables: Sequence[Table], say: Catalogue) -> Dataset:
    """A dataset with no rows, and with every column that any of `tables` has."""
    frame = _typed(pl.concat((_values(one).clear() for one in tables), how="diagonal_relaxed"))
    shown = (column for one in tables for column in one.columns)
    return Dataset(name, "", _columns(frame, shown, say), frame)


def _typed(frame: pl.DataFrame) -> pl.DataFrame:
    """A column with no value at all counts as text."""
    return frame.cast({pl.Null: pl.String}) if pl.Null in frame.dtypes else frame


def _columns(frame: pl.DataFrame, shown: Iterable[Column], say: Catalogue) -> list[Column]:
    known = {column.name: column for column in shown}
    # A column that only serves another is explained by that one, unless it has its own meaning.
    served = {}
    for one in known.values():
        served[one.under] = say("What a page shows in small type under {column}.", column=one.name)
        for ids, of in ((one.link_by, one.name), (one.under_link_by, one.under)):
            served[ids] = say("The id of each page that {column} leads to.", column=of)

    def unshown(name: str, dtype: pl.DataType) -> Column:
        usual = described(Column(name), dtype, say)
        return replace(usual, meaning=usual.meaning or served.get(name, ""))

    return [known.get(name) or unshown(name, dtype) for name, dtype in frame.schema.items()]


def dictionary(tables: Sequence[Dataset]) -> pl.DataFrame:
    rows = [
        (one.name, column.name, column.label, _type(column, dtype), column.meaning or column.label)
        for one in tables
        for column, dtype in zip(one.columns, one.frame.dtypes, strict=True)
    ]
    schema = dict.fromkeys(("table", "column", "label", "type", "meaning"), pl.String)
    return pl.DataFrame(rows, schema=schema, orient="row")


def _type(column: Column, dtype: pl.DataType) -> str:
    if dtype.is_numeric():
        return "integer" if dtype.is_integer() else "number"
    kinds = {
        "date": column.style == "date",
        "boolean": dtype == pl.Boolean,
        "list": dtype == pl.List,
    }
    return next((kind for kind, holds in kinds.items() if holds), "string")


def data_files(tables: Sequence[Dataset]) -> Iterator[tuple[str, bytes]]:
    for one in tables:
        yield from data_of(one.stem, one.frame)
    if tables:
        yield from data_of(DICTIONARY, dictionary(tables))


def data_of(stem: str, frame: pl.DataFrame) -> Iterator[tuple[str, bytes]]:
    """A CSV file starts with a byte-order mark, without which Excel garbles accents."""
    yield f"{stem}.csv", as_csv(frame).encode("utf-8-sig")
    yield f"{stem}.json", as_json(frame).encode()
