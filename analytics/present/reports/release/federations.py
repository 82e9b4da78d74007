"""Federation statistics: medals, points, turnout and discipline. The page names no athlete."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

import polars as pl

from analytics.analysis.federations.medals import MEDALS
from analytics.facts.championship import CATEGORIES
from analytics.present.catalogue import Catalogue
from analytics.present.exhibits import Column, Figure, Group, Paragraph, Table, Title
from analytics.present.reports.release.championship import (
    NAMED_FEDERATION,
    ChampionshipReport,
    points_column,
    summary,
)
from analytics.present.reports.release.charts import stacked_bars
from analytics.present.tables import table

MOST_BARS = 30


def medals_in_words(say: Catalogue, federation: Mapping[str, Any]) -> str:
    won = [
        say(f"statistics.{medal}", count=federation[medal]) for medal in MEDALS if federation[medal]
    ]
    return say.value(won)


def medal_leaders(report: ChampionshipReport, federations: pl.DataFrame) -> str:
    winners = federations.filter(pl.sum_horizontal(MEDALS) > 0)
    if winners.is_empty():
        return ""
    first, medals = winners.filter(place=1), medals_in_words(report.say, winners.row(0, named=True))
    leaders = report.leaders("statistics.medal_leader", first, "federation_name", medals=medals)
    key = "medal_spread" if winners.height < federations.height else "medals_for_all"
    spread = report.say(f"statistics.{key}", count=winners.height, all=federations.height)
    return f"{leaders} {spread}" if federations.height > 1 else leaders


def medal_table(report: ChampionshipReport, rows: pl.DataFrame, *, whole: bool) -> Table:
    say = report.say
    columns = [
        Column("place"),
        NAMED_FEDERATION,
        *(Column(medal, strong=medal == "gold") for medal in MEDALS),
        Column("athletes", wide=True),
        points_column(rows, meaning=say("statistics.points_meaning")),
    ]
    return table(
        rows,
        columns,
        say,
        note=say("statistics.medal_note") if whole else "",
        empty=say("statistics.no_medals"),
        data="federations" if whole else "",
    )


class FederationStatistics(ChampionshipReport):
    @cached_property
    def federations(self) -> pl.DataFrame:
        return self.named(self.archive.federations(self.championship))

    @cached_property
    def ranked(self) -> pl.DataFrame:
        return self.named(self.archive.federation_ranking(as_of=self.end))

    @cached_property
    def _by_points(self) -> pl.DataFrame:
        earners = self.federations.filter(pl.col("points") > 0)
        return earners.sort("points", "federation", descending=[True, False])

    def title(self) -> Title:
        return self.titled(self.say("statistics.title"), self.say("statistics.subtitle"))

    def notices(self) -> Group:
        return self.notes(self.archive.federation_notices(self.championship))

    def medal_summary(self) -> Paragraph | None:
        nothing = self.say("statistics.no_medals") if self.federations.height else ""
        return summary(medal_leaders(self, self.federations) or nothing)

    def medals(self) -> Table:
        return medal_table(self, self.federations, whole=True)

    def points_summary(self) -> Paragraph | None:
        rows = self._by_points
        if rows.is_empty():
            return summary(self.say("statistics.no_points"))
        share = float(rows["bonus"].sum()) / float(rows["points"].sum())
        per_athlete = _highest(rows, "points_per_athlete")
        return summary(
            self.leaders("statistics.most_points", _highest(rows, "points"), "federation_name"),
            self.leaders(
                "statistics.most_per_athlete",
                per_athlete,
                "federation_name",
                each=self.say.number(per_athlete["points_per_athlete"][0], 1),
            ),
            self.say("statistics.bonus_share", share=self.say.percent(share)),
        )

    def points_chart(self) -> Figure | None:
        say, told = self.say, self.points_summary()
        if self._by_points.height < 2 or told is None:
            return None
        rows = self._by_points.head(MOST_BARS).select(
            "bonus", label="federation_name", results=pl.col("place_points") + pl.col("win_points")
        )
        parts = {"results": say("statistics.for_results"), "bonus": say("column.bonus")}
        title = say("statistics.points_chart")
        return stacked_bars(rows, parts, say, title=title, alt_text=told.text)

    def points(self) -> Table | None:
        say, rows = self.say, self._by_points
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
        leaders = self.ranked.filter(place=1)
        return summary(self.leaders("statistics.ranking_leader", leaders, "federation_name"))

    def ranking(self) -> Table:
        say, rows = self.say, self.ranked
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
            note=say("statistics.ranking_note", date=self.end),
            empty=say("ranking_page.empty"),
            data="federation-ranking",
        )

    @cached_property
    def _entries(self) -> pl.DataFrame:
        return self.named(self.archive.federation_entries(self.championship))

    def entries_summary(self) -> Paragraph | None:
        totals = self._entries.filter(pl.col("category").is_null())
        if totals.is_empty():
            return None
        women, men = float(totals["female"].sum()), float(totals["male"].sum())
        share = self.say.percent(women / (women + men)) if women + men else ""
        known = "known_women" if totals["gender_unknown"].sum() else "women"
        return summary(
            self.leaders("statistics.largest", _highest(totals, "entered"), "federation_name"),
            share and self.say(f"statistics.{known}", share=share),
        )

    def entries(self) -> Table:
        """Each federation's total, which opens on its categories."""
        say, category = self.say, pl.col("category")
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


def _highest(rows: pl.DataFrame, column: str) -> pl.DataFrame:
    return rows.filter(pl.col(column) == pl.col(column).max())
