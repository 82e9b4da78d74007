"""The year's cards and the suspensions in force, by competition number alone (Art. 66, 87)."""

from functools import cached_property

import polars as pl

from analytics.archive.archive import Archive
from analytics.archive.pinned import Day, as_date
from analytics.reporting.exhibits import (
    Bullets,
    Column,
    Item,
    KeyFigure,
    KeyFigures,
    Paragraph,
    Table,
    Title,
)
from analytics.reporting.reports.championship import ChampionshipReport
from analytics.reporting.reports.headings import Headed
from analytics.reporting.tables import table
from analytics.rules.discipline import COLOURS


class SanctionsReport(ChampionshipReport, Headed):
    """Cards and suspensions on the day `as_of`, by default the championship's last."""

    _SECTION = "sanctions"

    def __init__(
        self,
        archive: Archive,
        championship: str | None = None,
        *,
        lang: str = "en",
        as_of: Day = None,
    ) -> None:
        super().__init__(archive, championship, lang=lang)
        self._day = as_date(as_of or self._view.end)

    @cached_property
    def _counts(self) -> pl.DataFrame:
        return self._archive.sanctions(as_of=self._day, public=True)

    @cached_property
    def _suspensions(self) -> pl.DataFrame:
        return self._archive.suspensions(as_of=self._day, public=True)

    def title(self) -> Title:
        say = self._say
        return self._view.titled(say("sanctions.title"), say("sanctions.subtitle", day=self._day))

    def discretion(self) -> Paragraph:
        return Paragraph(self._say("sanctions.discretion"))

    def key_figures(self) -> KeyFigures:
        totals = {f"on.{colour}": self._counts.filter(status=colour).height for colour in COLOURS}
        totals["suspended"] = self._suspensions["athlete"].drop_nulls().n_unique()
        totals["suspended"] += self._suspensions["athlete"].null_count()
        say = self._say
        return KeyFigures(
            [KeyFigure(say(f"sanctions.{key}"), say.number(total)) for key, total in totals.items()]
        )

    def counts(self) -> Table:
        say = self._say
        columns = [
            self._column("count", strong=True),
            self._column("status", words="card"),
            *(Column(f"{colour}_cards", wide=True) for colour in COLOURS),
            Column("last_card"),
        ]
        return self._table(
            self._counts, columns, say("sanctions.counts"), say("sanctions.no_cards"), "sanctions"
        )

    def suspensions(self) -> Table:
        say = self._say
        columns = [
            Column(name, meaning=say(f"sanctions.{name}_meaning")) for name in ("start", "end")
        ]
        title = say("sanctions.in_force", day=self._day)
        return self._table(
            self._suspensions, columns, title, say("sanctions.no_suspensions"), "suspensions"
        )

    def method(self) -> Bullets:
        settings = dict(self._archive.rulebook.discipline)
        parts = ("worth", "accumulation", "appeals", "rulings")
        return Bullets([Item(self._say(f"sanctions.method.{part}", **settings)) for part in parts])

    def _column(self, name: str, *, strong: bool = False, words: str = "") -> Column:
        label, meaning = self._say(f"sanctions.{name}"), self._say(f"sanctions.{name}_meaning")
        return Column(name, label, meaning=meaning, strong=strong, words=words)

    def _table(
        self, rows: pl.DataFrame, columns: list[Column], title: str, empty: str, data: str
    ) -> Table:
        """The number is plain text: a link would lead to the name."""
        say = self._say
        number = Column(
            "athlete",
            say("sanctions.number"),
            meaning=say("sanctions.number_meaning"),
            missing=say("sanctions.withheld"),
        )
        note = say("sanctions.withheld_note") if rows["athlete"].has_nulls() else ""
        return table(rows, [number, *columns], say, title=title, note=note, empty=empty, data=data)
