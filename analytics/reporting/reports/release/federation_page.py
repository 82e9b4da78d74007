"""A page for each federation. It names athletes, so it says nothing of cards.

The bulletin has these figures already, and leaves the pages out.
"""

from typing import Any

import polars as pl

from analytics.analysis.federations.medals import MEDALS
from analytics.reporting.exhibits import (
    Column,
    KeyFigure,
    KeyFigures,
    Link,
    Paragraph,
    Table,
    Title,
)
from analytics.reporting.reports.columns import ATHLETE, points_column
from analytics.reporting.reports.headings import Headed
from analytics.reporting.reports.release import growth
from analytics.reporting.reports.release.event_tables import ENTRANT
from analytics.reporting.reports.release.federation_records import FederationRecords
from analytics.reporting.reports.release.medals import medals_in_words
from analytics.reporting.reports.release.play import MEETINGS
from analytics.reporting.reports.sentences import summary
from analytics.reporting.tables import table

_EVENT = Column("event_title", link="event", link_by="event")


class FederationPage(Headed):
    """The page of one federation."""

    _SECTION = "federation_page"

    def __init__(self, records: FederationRecords, federation: str) -> None:
        self._records, self._view, self._say = records, records.view, records.view.say
        self._code = federation

    def title(self) -> Title:
        return self._view.titled(self._view.federation_name(self._code), self._code)

    def key_figures(self) -> KeyFigures | None:
        say, figures = self._say, []
        if here := self._row(self._view.federations):
            medals = sum(here[medal] for medal in MEDALS)
            each = here["points_per_athlete"]
            figures += [
                KeyFigure(say("column.athletes"), say.number(here["athletes"])),
                KeyFigure(
                    say("federation_page.heading.medals"),
                    say.number(medals),
                    medals_in_words(say, here),
                ),
                KeyFigure(
                    say("federation_page.points"),
                    say.number(here["points"]),
                    say("federation_page.each", each=say.number(each, 1)) if each else "",
                ),
            ]
        if ranked := self._row(self._records.ranked):
            of = say("federation_page.of", count=self._records.ranked.height)
            place = say.number(ranked["place"])
            figures.append(
                KeyFigure(say("statistics.heading.ranking"), place, of, Link("federations"))
            )
        return KeyFigures(figures, bulletin=False) if figures else None

    def summary(self) -> Paragraph | None:
        return summary(self._standing(), self._form(), bulletin=False)

    def _standing(self) -> str:
        view, here = self._view, self._row(self._view.federations)
        if not here:
            return view.say("federation_page.absent", federation=view.federation_name(self._code))
        if self._records.medals.is_empty():
            return view.say("statistics.no_medals")
        return view.say("federation_page.standing", all=view.federations.height, **here)

    def _form(self) -> str:
        say, play = self._say, self._row(self._records.performance)
        if not play:
            return ""
        shares = {
            name: say.percent(play[name])
            for name in ("win_rate", "win_rate_low", "win_rate_high")
            if play[name] is not None
        }
        doubt = "interval" if "win_rate_low" in shares else "no_interval"
        return " ".join(say(f"federation_page.{key}", **play | shares) for key in ("won", doubt))

    def medals(self) -> Table | None:
        columns = [Column("place", medal=True), _EVENT, ENTRANT]
        return self._table(self._records.medals.filter(federation=self._code), columns)

    def results(self) -> Table | None:
        rows = self._records.results.filter(federation=self._code)
        columns = [
            ATHLETE,
            _EVENT,
            Column("place", missing=self._say("event_page.unplaced")),
            points_column(rows, strong=True),
            points_column(rows, "bonus", wide=True),
        ]
        return self._table(rows, columns, note=self._say("federation_page.results_note"))

    def ranked_athletes(self) -> Table | None:
        rows = self._records.ranked_athletes.filter(federation=self._code)
        columns = [
            Column("place"),
            ATHLETE,
            Column("category", words="category"),
            points_column(rows, strong=True),
            Column("events", wide=True),
        ]
        return self._table(rows, columns, note=self._say("federation_page.ranked_note"))

    def meetings(self) -> Table | None:
        rows = self._records.meetings.filter(federation=self._code)
        most_met = rows.sort("played", descending=True, maintain_order=True)
        note = self._say("statistics.meetings_note")
        return self._table(most_met, list(MEETINGS), note=note)

    def growth_summary(self) -> Paragraph | None:
        return growth.in_words(self._growth, self._say)

    def growth(self) -> Table | None:
        return growth.by_championship(self._growth, self._say)

    @property
    def _growth(self) -> pl.DataFrame:
        return self._records.growth_by_federation.filter(federation=self._code)

    def _row(self, rows: pl.DataFrame) -> dict[str, Any] | None:
        return next(rows.filter(federation=self._code).iter_rows(named=True), None)

    def _table(self, rows: pl.DataFrame, columns: list[Column], note: str = "") -> Table | None:
        return table(rows, columns, self._say, note=note, bulletin=False) if rows.height else None
