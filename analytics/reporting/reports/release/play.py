"""Federation statistics that come from the matches, and so carry uncertainty."""

from functools import cached_property
from typing import Any

import polars as pl

from analytics.reporting.exhibits import Column, Details, Figure, Paragraph, Table
from analytics.reporting.reports.championship import ChampionshipReport
from analytics.reporting.reports.columns import NAMED_FEDERATION
from analytics.reporting.reports.release.charts import meetings_chart, win_rate_chart
from analytics.reporting.reports.release.federation_records import FederationRecords
from analytics.reporting.reports.sentences import summary
from analytics.reporting.tables import table

FEWEST_MEETINGS = 10
MOST_IN_GRID = 20
WIN_RATE = Column("win_rate", style="percent", strong=True)
MEETINGS = (
    Column("opponent_name", link="federation", link_by="opponent"),
    *map(Column, ("played", "won", "lost")),
    WIN_RATE,
)


class PlayParts(ChampionshipReport):
    """The exhibits of `FederationReport` about win rates, meetings and cards."""

    @cached_property
    def _records(self) -> FederationRecords:
        return FederationRecords(self._view)

    @cached_property
    def _cards(self) -> pl.DataFrame:
        return self._view.named(self._archive.federation_cards(self._championship))

    def performance_summary(self) -> Paragraph | None:
        return summary(self._finding())

    def _finding(self) -> str:
        say, rows = self._say, self._records.performance
        if rows.is_empty():
            return say("statistics.no_matches")
        if not rows["win_rate_low"].count():
            return say("statistics.too_few")
        sides = {"above": pl.col("win_rate_low") > 0.5, "below": pl.col("win_rate_high") < 0.5}
        clear = [
            say(f"statistics.clearly_{side}", names=names, count=len(names))
            for side, beyond in sides.items()
            if (names := rows.filter(beyond)["federation_name"].to_list())
        ]
        return " ".join([*clear, say("statistics.by_chance" if clear else "statistics.none_clear")])

    def performance_chart(self) -> Figure | None:
        rows = self._records.performance.drop_nulls("win_rate_low")
        return win_rate_chart(rows, self._say, self._finding()) if rows.height > 1 else None

    def performance(self) -> Table | None:
        say, rows = self._say, self._records.performance
        if rows.is_empty():
            return None
        columns = [
            NAMED_FEDERATION,
            Column("played", wide=True),
            WIN_RATE,
            *_bounds("win_rate", style="percent"),
            Column("effectiveness_per_match", style="signed", decimals=1, strong=True),
            *_bounds("effectiveness_per_match", style="signed", decimals=1, wide=True),
        ]
        note = say("statistics.performance_note")
        return table(rows, columns, say, note=note, data="federation-play", keep=["won"])

    def meetings_summary(self) -> Paragraph | None:
        if self._records.meetings.is_empty():
            return summary(self._say("statistics.no_meetings"))
        return summary(self._most_met(), self._say("statistics.meetings_caution"))

    def _most_met(self) -> str:
        first = self._records.meetings.sort("played", "won", descending=True, maintain_order=True)
        return self._say("statistics.most_met", **first.row(0, named=True))

    def meetings_chart(self) -> Figure | None:
        """Only the federations that met most, and only cells with enough meetings to colour."""
        rows = self._records.meetings.filter(pl.col("played") >= FEWEST_MEETINGS)
        sizes = rows.group_by("federation").agg(pl.col("played").sum())
        shown = sizes.top_k(MOST_IN_GRID, by=["played", "federation"])["federation"].to_list()
        if len(shown) < 3:
            return None
        return meetings_chart(
            rows.filter(pl.col("federation").is_in(shown), pl.col("opponent").is_in(shown)),
            self._say,
            alt_text=f"{self._most_met()} {self._say('statistics.meetings_alt')}",
            note=self._say("statistics.grid_note", fewest=FEWEST_MEETINGS, shown=len(shown)),
        )

    def meetings(self) -> Details | None:
        say = self._say
        note = say("statistics.meetings_note")
        columns = [NAMED_FEDERATION, *MEETINGS]
        rows = table(self._records.meetings, columns, say, note=note, data="federation-meetings")
        return Details(say("statistics.every_meeting"), [rows]) if rows.height else None

    def cards_summary(self) -> Paragraph | None:
        say, rows = self._say, self._cards
        if rows.is_empty():
            return summary(say("statistics.no_matches"))
        if not (cards := int(rows["cards"].sum())):
            return summary(say("statistics.no_cards"))
        rate = say.number(100 * cards / int(rows["matches"].sum()), 2)
        return summary(say("statistics.card_rate", count=cards, rate=rate))

    def cards(self) -> Table | None:
        say, rows = self._say, self._cards
        if not rows["cards"].sum():
            return None
        columns = [
            NAMED_FEDERATION,
            Column("matches", meaning=say("statistics.seats_meaning"), wide=True),
            Column("cards"),
            Column("cards_per_hundred", decimals=2, strong=True),
            *_bounds("cards_per_hundred", decimals=2),
        ]
        note = say("statistics.cards_note")
        return table(rows, columns, say, note=note, data="federation-cards")


def _bounds(name: str, **options: Any) -> list[Column]:
    return [Column(f"{name}_{bound}", missing="–", **options) for bound in ("low", "high")]
