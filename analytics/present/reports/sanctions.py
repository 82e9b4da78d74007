"""The year's cards and the suspensions in force, by competition number alone (Art. 66, 87)."""

from datetime import date
from functools import cached_property

import polars as pl

from analytics.archive.archive import Archive
from analytics.archive.pinned import as_date
from analytics.present.exhibits import (
    Bullets,
    Column,
    Heading,
    Item,
    KeyFigure,
    KeyFigures,
    Paragraph,
    Table,
    Title,
)
from analytics.present.reports.release.championship import ChampionshipReport
from analytics.present.tables import table
from analytics.rules.discipline import COLOURS


class SanctionsReport(ChampionshipReport):
    """`as_of` defaults to the championship's end."""

    def __init__(
        self,
        archive: Archive,
        championship: str | None = None,
        lang: str = "en",
        as_of: date | str | None = None,
    ) -> None:
        super().__init__(archive, championship, lang)
        self.day = as_date(as_of or self.end)

    @cached_property
    def _counts(self) -> pl.DataFrame:
        return self.archive.sanctions(as_of=self.day, public=True)

    @cached_property
    def _suspensions(self) -> pl.DataFrame:
        return self.archive.suspensions(as_of=self.day, public=True)

    def title(self) -> Title:
        say = self.say
        return self.titled(say("sanctions.title"), say("sanctions.subtitle", day=self.day))

    def heading(self, part: str) -> Heading:
        return Heading(self.say(f"sanctions.heading.{part}"))

    def discretion(self) -> Paragraph:
        return Paragraph(self.say("sanctions.discretion"))

    def key_figures(self) -> KeyFigures:
        totals = {f"on.{colour}": self._counts.filter(status=colour).height for colour in COLOURS}
        totals["suspended"] = self._suspensions["athlete"].drop_nulls().n_unique()
        totals["suspended"] += self._suspensions["athlete"].null_count()
        say = self.say
        return KeyFigures(
            [KeyFigure(say(f"sanctions.{key}"), say.number(total)) for key, total in totals.items()]
        )

    def counts(self) -> Table:
        say = self.say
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
        say = self.say
        columns = [
            Column(name, meaning=say(f"sanctions.{name}_meaning")) for name in ("start", "end")
        ]
        title = say("sanctions.in_force", day=self.day)
        return self._table(
            self._suspensions, columns, title, say("sanctions.no_suspensions"), "suspensions"
        )

    def method(self) -> Bullets:
        settings = dict(self.archive.rulebook.discipline)
        parts = ("worth", "accumulation", "appeals", "rulings")
        return Bullets([Item(self.say(f"sanctions.method.{part}", **settings)) for part in parts])

    def _column(self, name: str, *, strong: bool = False, words: str = "") -> Column:
        label, meaning = self.say(f"sanctions.{name}"), self.say(f"sanctions.{name}_meaning")
        return Column(name, label, meaning=meaning, strong=strong, words=words)

    def _table(
        self, rows: pl.DataFrame, columns: list[Column], title: str, empty: str, data: str
    ) -> Table:
        """The number is plain text: a link would lead to the name."""
        say = self.say
        number = Column(
            "athlete",
            say("sanctions.number"),
            meaning=say("sanctions.number_meaning"),
            missing=say("sanctions.withheld"),
        )
        note = say("sanctions.withheld_note") if rows["athlete"].has_nulls() else ""
        return table(rows, [number, *columns], say, title=title, note=note, empty=empty, data=data)
