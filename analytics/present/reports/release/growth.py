"""Newcomers, returners and growth across championships."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import polars as pl

from analytics.present.exhibits import Column, Details, Figure, Paragraph, Table
from analytics.present.reports.release.championship import (
    NAMED_FEDERATION,
    ChampionshipReport,
    summary,
)
from analytics.present.reports.release.charts import stacked_bars
from analytics.present.tables import table

MOST_BARS = 12
# A federation is not missed at the championship of another region.
_CONCERNED = (pl.col("athletes") > 0) | (pl.col("change") != 0)
_COUNTS = (
    Column("athletes", strong=True),
    Column("newcomers"),
    Column("returners", wide=True),
    Column("change", style="signed", missing="–"),
)


@dataclass(frozen=True)
class GrowthReport:
    report: ChampionshipReport

    @cached_property
    def _overall(self) -> pl.DataFrame:
        return self.report.archive.growth(self.report.championship)

    @cached_property
    def _by_federation(self) -> pl.DataFrame:
        return self.report.named(
            self.report.archive.growth(self.report.championship, by_federation=True)
        )

    def _rows(self, federation: str | None) -> pl.DataFrame:
        if federation is None:
            return self._overall
        return self._by_federation.filter(federation=federation)

    def summary(self, federation: str | None = None) -> Paragraph | None:
        return summary(*self._sentences(self._rows(federation)), bulletin=federation is None)

    def _sentences(self, rows: pl.DataFrame) -> Iterator[str]:
        say = self.report.say
        if rows.height == 1:
            yield say("statistics.first_championship")
        if rows.height < 2:
            return
        now = rows.row(-1, named=True)
        if now["athletes"]:
            yield say("statistics.newcomers", **now)
        if now["change"] or (now["change"] == 0 and now["athletes"]):
            before = rows.filter(championship=now["compared_with"])["name"].item()
            trend = "more" if now["change"] > 0 else "fewer" if now["change"] else "as_many"
            yield say(f"statistics.{trend}", count=abs(now["change"]), before=before)

    def chart(self) -> Figure | None:
        say, rows = self.report.say, self._overall.tail(MOST_BARS)
        if rows.height < 2:
            return None
        label = pl.format("{} · {}", pl.col("end").dt.year(), "level_name")
        rows = rows.with_columns(
            level_name=pl.Series([self.report.level(level) for level in rows["level"]])
        ).with_columns(
            label=pl.when(label.is_unique())
            .then(label)
            .otherwise(pl.format("{} · {}", pl.col("end").dt.year(), "championship"))
        )
        return stacked_bars(
            rows,
            {part: say(f"column.{part}") for part in ("returners", "newcomers")},
            say,
            title=say("statistics.growth_chart"),
            alt_text=" ".join(say("statistics.growth_alt", **row) for row in rows.to_dicts()),
        )

    def table(self, federation: str | None = None) -> Table | None:
        say, rows = self.report.say, self._rows(federation)
        if rows.height < 2:
            return None
        partial = pl.when("partial").then(pl.lit(say("statistics.partial")))
        columns = [
            Column("name", say("column.championship"), under="remarks"),
            Column("end", wide=True),
            *([] if federation else [Column("federations", wide=True)]),
            *_COUNTS,
        ]
        return table(
            rows.filter(_CONCERNED).reverse().with_columns(remarks=partial),
            columns,
            say,
            note=say("statistics.growth_note"),
            data="federation-growth" if federation else "growth",
            keep=["championship", "compared_with"],
            bulletin=federation is None,
        )

    def by_federation(self) -> Details | None:
        say = self.report.say
        rows = self._by_federation.filter(
            _CONCERNED,
            championship=self.report.championship,
        )
        if self._overall.height < 2 or rows.is_empty():
            return None
        shown = table(rows, [NAMED_FEDERATION, *_COUNTS], say)
        return Details(say("statistics.growth_by_federation"), [shown])
