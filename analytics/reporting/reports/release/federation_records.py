"""Every federation's figures, calculated once so that its page is only a slice of them."""

from dataclasses import dataclass
from functools import cached_property

import polars as pl

from analytics.facts.championship import CATEGORIES
from analytics.reporting.reports.championship import ChampionshipView
from analytics.reporting.reports.release.event_tables import with_members


@dataclass(frozen=True)
class FederationRecords:
    view: ChampionshipView

    @property
    def codes(self) -> list[str]:
        tables = (self.view.federations, self.view.participants, self.ranked, self.ranked_athletes)
        return sorted({code for rows in tables for code in rows["federation"]})

    @cached_property
    def ranked(self) -> pl.DataFrame:
        return self.view.named(self.view.archive.federation_ranking(as_of=self.view.end))

    @cached_property
    def performance(self) -> pl.DataFrame:
        return self.view.named(self.view.archive.federation_performance(self.view.championship))

    @cached_property
    def meetings(self) -> pl.DataFrame:
        return self.view.named(self.view.archive.federation_meetings(self.view.championship))

    @cached_property
    def growth(self) -> pl.DataFrame:
        return self.view.archive.growth(self.view.championship)

    @cached_property
    def growth_by_federation(self) -> pl.DataFrame:
        return self.view.named(self.view.archive.growth(self.view.championship, by_federation=True))

    @cached_property
    def ranked_athletes(self) -> pl.DataFrame:
        return pl.concat(
            self.view.archive.ranking(as_of=self.view.end, category=category).with_columns(
                category=pl.lit(category)
            )
            for category in reversed(list(CATEGORIES))
        )

    @cached_property
    def medals(self) -> pl.DataFrame:
        names = pl.concat(
            with_members(self.view, event).select(
                "entrant", "name", "athlete_ids", "remarks", event=pl.lit(event)
            )
            for event in self.view.events
        )
        won = self.view.archive.medals(self.view.championship)
        named = won.join(names, on=["event", "entrant"], maintain_order="left")
        return self._with_titles(named).sort("place", maintain_order=True)

    @cached_property
    def results(self) -> pl.DataFrame:
        rows = self.view.participants.filter("took_part")
        turn = pl.col("event").cast(pl.Enum(list(self.view.events)))
        return self._with_titles(rows).sort(turn, "place", "name", "athlete", nulls_last=True)

    def _with_titles(self, rows: pl.DataFrame) -> pl.DataFrame:
        titles = {
            event: title
            if self.view.events[event]["finished"]
            else self.view.say("federation_page.unfinished", event=title)
            for event, title in self.view.event_titles.items()
        }
        return rows.with_columns(event_title=pl.col("event").replace(titles))
