"""One event, as its own page, the front page and the wall sheet all see it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import polars as pl

from analytics.analysis.federations.medals import PODIUM
from analytics.errors import UnknownNameError
from analytics.reporting.exhibits import Item, Link, Medallist, Podium
from analytics.reporting.reports.championship import ChampionshipView


@dataclass(frozen=True)
class EventView:
    view: ChampionshipView
    id: str

    @cached_property
    def about(self) -> dict[str, Any]:
        if self.id not in self.view.events:
            raise UnknownNameError("event", self.id, self.view.events)
        return self.view.events[self.id]

    @property
    def key(self) -> tuple[str, str]:
        return self.view.championship, self.id

    @cached_property
    def standings(self) -> pl.DataFrame:
        return self.view.archive.standings(*self.key)

    @cached_property
    def matches(self) -> pl.DataFrame:
        return self.view.archive.matches(*self.key)

    @property
    def matches_played(self) -> int:
        return self.matches.filter(pl.col("result").is_in(["won", "lost"]))["match"].n_unique()

    @cached_property
    def progress(self) -> pl.DataFrame:
        return self.view.archive.progress(*self.key)

    def outline(self) -> str:
        """The size and format of the event, in a line."""
        say, about = self.view.say, self.about
        field = max(about["entrants"], about["field_size"] or 0)
        parts = [say(f"event_page.field.{about['modality']}", count=field)]
        if self.progress.height:
            rounds = max(about["rounds"] or 0, about["rounds_played"])
            parts.append(say("event_page.rounds", count=rounds))
        if self.matches.height:
            parts.append(say("event_page.goal", goal=about["goal"]))
        return " · ".join(parts)

    def podium(self, *, titled: bool = False) -> Podium | None:
        """An unfinished event has none. The bulletin has it once, on its front page."""
        top = self.standings.filter("took_part", pl.col("place") <= PODIUM).to_dicts()
        if not top or not self.about["finished"]:
            return None
        medallists = [self._medallist(row) for row in top]
        if not titled:
            return Podium(medallists, bulletin=False)
        title = self.view.event_titles[self.id]
        return Podium(medallists, title, link=Link("event", self.id))

    def _medallist(self, row: dict[str, Any]) -> Medallist:
        members = self.view.participants.filter(event=self.id, entrant=row["entrant"])
        is_team = self.about["modality"] == "teams"
        athletes = [
            Item(one["name"], Link("athlete", one["athlete"])) for one in members.to_dicts()
        ]
        known = row["won"] is not None and row["lost"] is not None
        record = self.view.say("event_page.record", **row) if known else ""
        codes = (row["federation"] or "").split(" / ")
        federations = " / ".join(map(self.view.federation_name, codes))
        if is_team and row["members"]:
            federations += f": {row['members']}"
        return Medallist(
            row["place"], row["name"], federations, record, () if is_team else athletes
        )
