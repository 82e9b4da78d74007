"""Federation statistics: medals, points, turnout and discipline. The page names no athlete."""

from functools import cached_property

import polars as pl

from analytics.facts.championship import CATEGORIES
from analytics.reporting.exhibits import Column, Details, Figure, Group, Paragraph, Table, Title
from analytics.reporting.reports.columns import NAMED_FEDERATION, points_column
from analytics.reporting.reports.headings import Headed
from analytics.reporting.reports.release import growth
from analytics.reporting.reports.release.charts import stacked_bars
from analytics.reporting.reports.release.federation_page import FederationPage
from analytics.reporting.reports.release.medals import medal_leaders, medal_table
from analytics.reporting.reports.release.play import PlayParts
from analytics.reporting.reports.sentences import leaders, summary
from analytics.reporting.tables import table

MOST_BARS = 30


class FederationReport(PlayParts, Headed):
    """The statistics of all federations, with a page for each."""

    _SECTION = "statistics"

    def subjects(self) -> list[str]:
        """The codes of the federations at this championship, and of those still in the ranking."""
        return self._records.codes

    def page(self, federation: str) -> FederationPage:
        return FederationPage(self._records, federation)

    @cached_property
    def _by_points(self) -> pl.DataFrame:
        earners = self._view.federations.filter(pl.col("points") > 0)
        return earners.sort("points", "federation", descending=[True, False])

    def title(self) -> Title:
        return self._view.titled(self._say("statistics.title"), self._say("statistics.subtitle"))

    def notices(self) -> Group:
        return self._view.notes(self._archive.federations_notices(self._championship))

    def medal_summary(self) -> Paragraph | None:
        nothing = self._say("statistics.no_medals") if self._view.federations.height else ""
        return summary(medal_leaders(self._view) or nothing)

    def medals(self) -> Table:
        return medal_table(self._view, self._view.federations, whole=True)

    def points_summary(self) -> Paragraph | None:
        rows = self._by_points
        if rows.is_empty():
            return summary(self._say("statistics.no_points"))
        share = float(rows["bonus"].sum()) / float(rows["points"].sum())
        per_athlete = _highest(rows, "points_per_athlete")
        return summary(
            leaders(
                self._say, "statistics.most_points", _highest(rows, "points"), "federation_name"
            ),
            leaders(
                self._say,
                "statistics.most_per_athlete",
                per_athlete,
                "federation_name",
                each=self._say.number(per_athlete["points_per_athlete"][0], 1),
            ),
            self._say("statistics.bonus_share", share=self._say.percent(share)),
        )

    def points_chart(self) -> Figure | None:
        say, told = self._say, self.points_summary()
        if self._by_points.height < 2 or told is None:
            return None
        rows = self._by_points.head(MOST_BARS).select(
            "bonus", label="federation_name", results=pl.col("place_points") + pl.col("win_points")
        )
        parts = {"results": say("statistics.for_results"), "bonus": say("column.bonus")}
        title = say("statistics.points_chart")
        return stacked_bars(rows, parts, say, title=title, alt_text=told.text)

    def points(self) -> Table | None:
        say, rows = self._say, self._by_points
        columns = [
            NAMED_FEDERATION,
            Column("athletes"),
            points_column(rows, strong=True, meaning=say("statistics.points_meaning")),
            Column("points_per_athlete", decimals=1),
            points_column(rows, "bonus", wide=True),
            Column("bonus_share", style="percent"),
        ]
        note = say("statistics.points_note")
        shown = table(rows, columns, say, note=note, data="federation-points")
        return shown if rows.height else None

    def ranking_summary(self) -> Paragraph | None:
        first = self._records.ranked.filter(place=1)
        return summary(leaders(self._say, "statistics.ranking_leader", first, "federation_name"))

    def ranking(self) -> Table:
        say, rows = self._say, self._records.ranked
        columns = [
            Column("place"),
            NAMED_FEDERATION,
            points_column(rows, strong=True, bar=True),
            Column("athletes", meaning=say("statistics.ranked_meaning")),
            Column("points_per_athlete", decimals=1, wide=True),
            points_column(rows, "bonus", wide=True),
        ]
        return table(
            rows,
            columns,
            say,
            note=say("statistics.ranking_note", date=self._view.end),
            empty=say("ranking_page.empty"),
            data="federation-ranking",
        )

    @cached_property
    def _entries(self) -> pl.DataFrame:
        return self._view.named(self._archive.federation_entries(self._championship))

    def entries_summary(self) -> Paragraph | None:
        totals = self._entries.filter(pl.col("category").is_null())
        if totals.is_empty():
            return None
        women, men = float(totals["female"].sum()), float(totals["male"].sum())
        share = self._say.percent(women / (women + men)) if women + men else ""
        known = "known_women" if totals["gender_unknown"].sum() else "women"
        return summary(
            leaders(
                self._say, "statistics.largest", _highest(totals, "entered"), "federation_name"
            ),
            share and self._say(f"statistics.{known}", share=share),
        )

    def entries(self) -> Table:
        """Each federation's total, which opens on its categories."""
        say, category = self._say, pl.col("category")
        totals = self._entries.filter(category.is_null())
        parts = self._entries.filter(category.is_not_null())
        categories = [name for name in CATEGORIES if name in parts["category"]]
        for name in categories:
            entered = parts.filter(category=name).select(
                "federation", pl.col("entered").alias(name)
            )
            totals = totals.join(entered, on="federation", how="left").fill_null(0)
        unknown = ["gender_unknown"] if totals["gender_unknown"].sum() else []
        genders = [Column(name) for name in ("female", "male", *unknown)]
        by_category = [
            Column(name, say(f"category.{name}"), meaning=say("meaning.entered"), wide=True)
            for name in categories
        ]
        title = say("statistics.entries_by_category")
        columns = [Column("category", words="category"), Column("entered"), *genders]
        return table(
            totals.sort("entered", "federation", descending=[True, False]),
            [NAMED_FEDERATION, Column("entered", strong=True), *genders, *by_category],
            say,
            note=say("statistics.entries_note"),
            empty=say("statistics.no_athletes"),
            data="federation-entries",
            breakdown=table(
                parts, columns, say, title=title, data="federation-categories", keep=["federation"]
            ),
            by="federation",
        )

    def growth_summary(self) -> Paragraph | None:
        return growth.in_words(self._records.growth, self._say)

    def growth_chart(self) -> Figure | None:
        return growth.bars(self._records.growth, self._view)

    def growth(self) -> Table | None:
        return growth.by_championship(self._records.growth, self._say)

    def growth_by_federation(self) -> Details | None:
        if self._records.growth.height < 2:
            return None
        rows = self._records.growth_by_federation.filter(championship=self._championship)
        return growth.by_federation(rows, self._say)


def _highest(rows: pl.DataFrame, column: str) -> pl.DataFrame:
    return rows.filter(pl.col(column) == pl.col(column).max())
