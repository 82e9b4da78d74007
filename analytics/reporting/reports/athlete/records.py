"""Every athlete's record, calculated and worded once so that a page is only a slice of it."""

from datetime import date
from functools import cached_property

import polars as pl

from analytics.archive.archive import Archive
from analytics.archive.pinned import Day, as_date
from analytics.errors import DominorankError
from analytics.facts.championship import CATEGORIES, EVENT_KEY
from analytics.reporting.reports.championship import ChampionshipView, titles_of

MOST_MET = 10


class Slices:
    """A frame by athlete, as in `slices["007"]`."""

    def __init__(self, rows: pl.DataFrame) -> None:
        self._none = rows.clear()
        self._parts = rows.partition_by("athlete", as_dict=True)

    def __getitem__(self, athlete: str) -> pl.DataFrame:
        return self._parts.get((athlete,), self._none)


class AthleteRecords(ChampionshipView):
    """A release names its `championship`, and then `committee` is ignored: it has no sanctions."""

    def __init__(
        self, archive: Archive, championship: str | None, lang: str, as_of: Day, committee: bool
    ) -> None:
        super().__init__(archive, championship, lang)
        self.as_of = as_date(as_of or self.end)
        self.in_release = championship is not None
        self.committee = committee and not self.in_release

    def subjects(self, athlete: str | None) -> list[str]:
        if athlete is None or self.in_release:
            return self._ranked["athlete"].unique(maintain_order=True).to_list()
        return [self.identified(athlete)]

    def identified(self, athlete: str) -> str:
        if self.careers[athlete].height:
            return athlete
        if (found := self.archive.athletes(athlete, as_of=self.as_of)).is_empty():
            raise DominorankError(f"'{athlete}' is in no championship up to {self.as_of}.")
        return str(found["athlete"].item())

    @cached_property
    def totals(self) -> pl.DataFrame:
        return self.archive.athletes(as_of=self.as_of)

    @cached_property
    def _events(self) -> pl.DataFrame:
        return self.archive.athlete_events(as_of=self.as_of)

    @cached_property
    def _categories(self) -> list[str]:
        """Open first. It is there even if nobody has played in it, so no frame lacks columns."""
        played = {"open", *self._events["category"]}
        return [category for category in reversed(list(CATEGORIES)) if category in played]

    @cached_property
    def _ranked(self) -> pl.DataFrame:
        return pl.concat(
            self.archive.ranking(as_of=self.as_of, category=category).with_columns(
                category=pl.lit(category), ranked=pl.len()
            )
            for category in self._categories
        )

    @cached_property
    def _titles(self) -> pl.DataFrame:
        """Each event's words. Only this release's own events have a page to lead to."""
        rows = [
            (championship, event, about["name"], title, event if has_pages else None)
            for championship, about in self.stored.items()
            for has_pages in [championship == self.championship]
            for event, title in titles_of(self.archive.events(championship), self.say).items()
        ]
        names = (*EVENT_KEY, "championship_name", "event_title", "event_page")
        return pl.DataFrame(rows, dict.fromkeys(names, pl.String), orient="row")

    def _titled(self, rows: pl.DataFrame) -> pl.DataFrame:
        return rows.join(self._titles, on=EVENT_KEY, how="left", maintain_order="left")

    @cached_property
    def careers(self) -> Slices:
        return Slices(self.totals)

    @cached_property
    def ranked(self) -> Slices:
        return Slices(self._ranked)

    @cached_property
    def points(self) -> dict[str, Slices]:
        """By category."""
        return {
            category: Slices(self._noted(self.archive.explain(as_of=self.as_of, category=category)))
            for category in self._categories
        }

    def _noted(self, explained: pl.DataFrame) -> pl.DataFrame:
        rows = self._titled(explained)
        splits = self.archive.rulebook.ranking.shared_places == "split"
        sharing = pl.when(splits & pl.col("place").is_not_null()).then("sharing")
        kinds = rows.select("event_title", "status", "expires", sharing.alias("sharing")).rows()
        words = {kind: self._note(*kind) for kind in set(kinds)}
        return rows.with_columns(
            pl.Series("note", [words[kind] for kind in kinds], pl.String),
            tone=pl.when(pl.col("status") != "counted").then(pl.lit("muted")),
        )

    def _note(self, title: str, status: str, expires: date | None, sharing: int | None) -> str:
        say = self.say
        parts = [
            title,
            say("record.shared", count=sharing) if sharing and sharing > 1 else "",
            say(f"record.status.{status}") if status != "counted" else "",
            say("record.expires", date=say.date(expires, "medium")) if expires else "",
        ]
        return " · ".join(filter(None, parts))

    @cached_property
    def played(self) -> Slices:
        """Each athlete's events, newest first. A place is given only once it is final."""
        rows = self._titled(self._events).sort("end", descending=True, maintain_order=True)
        unfinished = pl.col("event_title") + " · " + self.say("record.status.unfinished")
        return Slices(
            rows.with_columns(
                place=pl.when("finished").then("place"),
                event_title=pl.when("finished").then("event_title").otherwise(unfinished),
            )
        )

    @cached_property
    def meetings(self) -> dict[str, Slices]:
        """By role: those met most, each row with how many were `met` in all."""
        rows = self.archive.athlete_meetings(as_of=self.as_of)
        counted = rows.with_columns(met=pl.len().over("athlete", "role"))
        most = counted.filter(pl.int_range(pl.len()).over("athlete", "role") < MOST_MET)
        return {role: Slices(most.filter(role=role)) for role in ("partner", "opponent")}

    @cached_property
    def changes(self) -> Slices:
        return Slices(self.archive.athlete_changes(as_of=self.as_of))

    @cached_property
    def history(self) -> Slices:
        rows = self.archive.athlete_history(as_of=self.as_of)
        return Slices(rows.sort("date", descending=True, maintain_order=True))

    @cached_property
    def sanctions(self) -> Slices:
        rows = self.archive.athlete_sanctions(as_of=self.as_of)
        names = {championship: about["name"] for championship, about in self.stored.items()}
        named = pl.col("championship").replace(names)
        return Slices(self._titled(rows).with_columns(championship_name=named))
