"""The exhibits of each week of a Challenge season."""

from typing import Any

import polars as pl

from analytics.analysis.federations.medals import PODIUM
from analytics.archive.series import Series
from analytics.errors import UnknownNameError
from analytics.language.catalogue import Catalogue, catalogue
from analytics.reporting.exhibits import (
    Column,
    Details,
    Group,
    Item,
    Link,
    Links,
    Medallist,
    Note,
    Paragraph,
    Podium,
    Table,
    Title,
)
from analytics.reporting.reports.challenge.bracket import bracket_figures
from analytics.reporting.reports.challenge.words import column, discreet
from analytics.reporting.reports.headings import Headed
from analytics.reporting.tables import table


class WeekPage(Headed):
    """The page of one week."""

    _SECTION = "week_page"

    def __init__(
        self, series: Series, say: Catalogue, week: str, about: dict[str, Any], earned: pl.DataFrame
    ) -> None:
        self._series, self._say, self._week = series, say, week
        self._about, self._earned = about, earned

    def title(self) -> Group:
        say, about = self._say, self._about
        title = Title(about["name"], say.date(about["date"]), kicker=say("challenge.series"))
        notes = [
            Note(say.notice(notice), "warning") for notice in self._series.week_notices(self._week)
        ]
        elite = [Paragraph(say("challenge.elite_six_week"))] if about["elite_six"] else []
        return Group([title, *notes, *elite])

    def podium(self) -> Podium | None:
        final = self._series.bracket(self._week).filter("final").select("member", "score")
        top = self._series.places(self._week).filter(pl.col("place") <= PODIUM)
        rows = top.join(final, on="member", maintain_order="left").select("place", "name", "score")
        medallists = [
            Medallist(place, name, figure=self._say("challenge.score", score=score or 0))
            for place, name, score in rows.iter_rows()
        ]
        return Podium(medallists, bulletin=False) if medallists else None

    def bracket(self) -> Group:
        say, rows = self._say, discreet(self._series.bracket(self._week))
        if rows.is_empty():
            return Group([Paragraph(say("challenge.not_seated"))])
        byes = rows.filter(incident="bye").group_by("round", maintain_order=True).agg("name")
        rests = [
            Paragraph(say("challenge.byes", round=round, names=names), small=True)
            for round, names in byes.iter_rows()
        ]
        return Group([*bracket_figures(rows, say), *rests])

    def every_table(self) -> Details:
        say, title = self._say, self._say("challenge.every_table")
        columns: list[Column | str] = [
            *("round", "table", column(say, "seat", wide=True), column(say, "name")),
            column(say, "score"),
            column(say, "incident", words="challenge.incident", wide=True),
            column(say, "draw", wide=True),
            column(say, "outcome", words="challenge.outcome"),
        ]
        rows = discreet(self._series.bracket(self._week))
        return Details(
            title, [table(rows, columns, say, data="tables", keep=["member"], title=title)]
        )

    def places(self) -> Table | None:
        say = self._say
        if not self._about["finished"]:
            return None
        places = self._series.places(self._week)
        rows = places.join(self._earned, on="member", how="left", maintain_order="left")
        columns = [
            Column("place", medal=True, missing=say("challenge.unplaced")),
            column(say, "name", strong=True),
            column(say, "reached"),
            column(say, "played", wide=True),
            column(say, "won", wide=True),
            column(say, "scored"),
            Column("points"),
        ]
        note = say("challenge.places_note")
        return table(rows, columns, say, note=note, data="places", keep=["member"])


class WeekReport:
    """The weeks of the latest season in `series`, with a page for each."""

    def __init__(self, series: Series, *, lang: str = "en") -> None:
        self._series, self._say = series, catalogue(lang)
        self._about = series.weeks().reverse().rows_by_key("week", named=True, unique=True)
        self._points = series.points().select("week", "member", "points")

    def subjects(self) -> list[str]:
        """The weeks, newest first."""
        return list(self._about)

    def page(self, week: str) -> WeekPage:
        if week not in self._about:
            raise UnknownNameError("week", week, self._about)
        about, earned = self._about[week], self._points.filter(week=week)
        return WeekPage(self._series, self._say, week, about, earned)

    def overview(self) -> Group:
        say = self._say
        cards = [
            Item(
                about["name"], Link("week", week), f"{say.date(about['date'])} · {self._won(week)}"
            )
            for week, about in self._about.items()
        ]
        season = say("challenge.season", season=self._series.seasons()[-1])
        return Group([Title(say("challenge.heading.weeks"), season, bulletin=False), Links(cards)])

    def _won(self, week: str) -> str:
        name = self._about[week]["winner_name"]
        return (
            self._say("challenge.won_by", name=name) if name else self._say("challenge.unfinished")
        )
