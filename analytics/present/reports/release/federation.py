"""A page for each federation. It names athletes, so it says nothing of cards.

The bulletin has these figures already, and leaves the pages out.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import polars as pl

from analytics.analysis.federations.medals import MEDALS
from analytics.facts.championship import CATEGORIES
from analytics.present.exhibits import Column, KeyFigure, KeyFigures, Link, Paragraph, Table, Title
from analytics.present.reports.release.championship import ATHLETE, points_column, summary
from analytics.present.reports.release.event_tables import ENTRANT, with_members
from analytics.present.reports.release.federations import FederationStatistics, medals_in_words
from analytics.present.reports.release.play import MEETINGS, PlayReport
from analytics.present.tables import table

_EVENT = Column("event_title", link="event", link_by="event")


@dataclass(frozen=True)
class FederationPages:
    """Calculates once for all federations; each method takes the code of one."""

    report: FederationStatistics
    play: PlayReport

    @property
    def codes(self) -> list[str]:
        """Those at this championship, and those that the ranking still holds."""
        report = self.report
        tables = (report.federations, report.participants, report.ranked, self._ranked_athletes)
        return sorted({code for rows in tables for code in rows["federation"]})

    @cached_property
    def _ranked_athletes(self) -> pl.DataFrame:
        return pl.concat(
            self.report.archive.ranking(as_of=self.report.end, category=category).with_columns(
                category=pl.lit(category)
            )
            for category in reversed(list(CATEGORIES))
        )

    @cached_property
    def _medals(self) -> pl.DataFrame:
        names = pl.concat(
            with_members(self.report, event).select(
                "entrant", "name", "athlete_ids", "remarks", event=pl.lit(event)
            )
            for event in self.report.events
        )
        won = self.report.archive.medals(self.report.championship)
        named = won.join(names, on=["event", "entrant"], maintain_order="left")
        return self._with_titles(named).sort("place", maintain_order=True)

    @cached_property
    def _results(self) -> pl.DataFrame:
        rows = self.report.participants.filter("took_part")
        turn = pl.col("event").cast(pl.Enum(list(self.report.events)))
        return self._with_titles(rows).sort(turn, "place", "name", "athlete", nulls_last=True)

    def _with_titles(self, rows: pl.DataFrame) -> pl.DataFrame:
        titles = {
            event: title
            if self.report.events[event]["finished"]
            else self.report.say("federation_page.unfinished", event=title)
            for event, title in self.report.event_titles.items()
        }
        return rows.with_columns(event_title=pl.col("event").replace(titles))

    def title(self, code: str) -> Title:
        return self.report.titled(self.report.federation_name(code), code)

    def key_figures(self, code: str) -> KeyFigures | None:
        say, figures = self.report.say, []
        if here := _row(self.report.federations, code):
            medals = sum(here[medal] for medal in MEDALS)
            each = here["points_per_athlete"]
            figures += [
                KeyFigure(say("column.athletes"), say.number(here["athletes"])),
                KeyFigure(
                    say("federation_page.medals"),
                    say.number(medals),
                    medals_in_words(say, here),
                ),
                KeyFigure(
                    say("federation_page.points"),
                    say.number(here["points"]),
                    say("federation_page.each", each=say.number(each, 1)) if each else "",
                ),
            ]
        if ranked := _row(self.report.ranked, code):
            of = say("federation_page.of", count=self.report.ranked.height)
            place = say.number(ranked["place"])
            figures.append(KeyFigure(say("statistics.ranking"), place, of, Link("federations")))
        return KeyFigures(figures, bulletin=False) if figures else None

    def summary(self, code: str) -> Paragraph | None:
        return summary(self._standing(code), self._form(code), bulletin=False)

    def _standing(self, code: str) -> str:
        report, here = self.report, _row(self.report.federations, code)
        if not here:
            return report.say("federation_page.absent", federation=report.federation_name(code))
        if self._medals.is_empty():
            return report.say("statistics.no_medals")
        return report.say("federation_page.standing", all=report.federations.height, **here)

    def _form(self, code: str) -> str:
        say, play = self.report.say, _row(self.play.performance, code)
        if not play:
            return ""
        shares = {
            name: say.percent(play[name])
            for name in ("win_rate", "win_rate_low", "win_rate_high")
            if play[name] is not None
        }
        doubt = "interval" if "win_rate_low" in shares else "no_interval"
        return " ".join(say(f"federation_page.{key}", **play | shares) for key in ("won", doubt))

    def medals(self, code: str) -> Table | None:
        columns = [Column("place", medal=True), _EVENT, ENTRANT]
        return self._table(self._medals.filter(federation=code), columns)

    def results(self, code: str) -> Table | None:
        rows = self._results.filter(federation=code)
        columns = [
            ATHLETE,
            _EVENT,
            Column("place", missing=self.report.say("event_page.unplaced")),
            points_column(rows, strong=True),
            points_column(rows, "bonus", wide=True),
        ]
        return self._table(rows, columns, note=self.report.say("federation_page.results_note"))

    def ranked_athletes(self, code: str) -> Table | None:
        rows = self._ranked_athletes.filter(federation=code)
        columns = [
            Column("place"),
            ATHLETE,
            Column("category", words="category"),
            points_column(rows, strong=True),
            Column("events", wide=True),
        ]
        return self._table(rows, columns, note=self.report.say("federation_page.ranked_note"))

    def meetings(self, code: str) -> Table | None:
        rows = self.play.meetings.filter(federation=code)
        most_met = rows.sort("played", descending=True, maintain_order=True)
        note = self.report.say("statistics.meetings_note")
        return self._table(most_met, list(MEETINGS), note=note)

    def _table(self, rows: pl.DataFrame, columns: list[Column], note: str = "") -> Table | None:
        return (
            table(rows, columns, self.report.say, note=note, bulletin=False)
            if rows.height
            else None
        )


def _row(rows: pl.DataFrame, code: str) -> dict[str, Any] | None:
    return next(rows.filter(federation=code).iter_rows(named=True), None)
