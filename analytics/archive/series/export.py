"""A week of the Challenge Series, or its roster, as files that import to the same facts."""

from pathlib import Path

from analytics.archive.series.pinned import PinnedSeries
from analytics.errors import DominorankError
from analytics.facts.challenge import SERIES_TABLES, WEEK_TABLES
from analytics.facts.document import Facts
from analytics.facts.table import SOURCE, Table
from analytics.importing.export_files import write_tables


class SeriesExport(PinnedSeries):
    def write_week(self, week: str | None, out: Path) -> None:
        _write(self._week(week).facts, WEEK_TABLES, out)

    def write_roster(self, out: Path) -> None:
        if not any(self._facts[table].height for table in SERIES_TABLES):
            raise DominorankError(
                f"{self._store.path}: No members, bans or gifts are stored here."
                " Name another store with --store."
            )
        _write(self._facts, SERIES_TABLES, out)


def _write(facts: Facts, tables: tuple[Table, ...], out: Path) -> None:
    """Empty tables go too, so that whoever edits the files has their headers."""
    frames = {
        table.name: facts[table]
        .sort(*SOURCE, maintain_order=True)
        .select(column.name for column in table.columns)
        for table in tables
    }
    write_tables(frames, out)
