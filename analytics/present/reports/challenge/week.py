"""The exhibits of each week of a Challenge season."""

import polars as pl

from analytics.archive.series import Series
from analytics.present.catalogue import catalogue
from analytics.present.exhibits import (
    Column,
    Details,
    Group,
    Heading,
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
from analytics.present.reports.challenge.bracket import bracket_figures
from analytics.present.reports.challenge.words import column, discreet
from analytics.present.tables import table


class WeekReport:
    """Of the latest season in `series`; `Series.up_to` makes any season the latest."""

    def __init__(self, series: Series, lang: str = "en") -> None:
        self.series, self.say = series, catalogue(lang)
        self._about = series.weeks().reverse().rows_by_key("week", named=True, unique=True)
        self._points = series.points().select("week", "member", "points")
        self._season = series.season()
        self.weeks: list[str] = list(self._about)

    def heading(self, key: str) -> Heading:
        return Heading(self.say(f"challenge.{key}"))

    def overview(self) -> Group:
        say = self.say
        cards = [
            Item(
                about["name"], Link("week", week), f"{say.date(about['date'])} · {self._won(week)}"
            )
            for week, about in self._about.items()
        ]
        season = say("challenge.season", season=self._season)
        return Group([Title(say("challenge.weeks"), season, bulletin=False), Links(cards)])

    def _won(self, week: str) -> str:
        name = self._about[week]["winner_name"]
        return self.say("challenge.won_by", name=name) if name else self.say("challenge.unfinished")

    def title(self, week: str) -> Group:
        say, about = self.say, self._about[week]
        title = Title(about["name"], say.date(about["date"]), kicker=say("challenge.series"))
        notes = [Note(say.notice(notice), "warning") for notice in self.series.week_notices(week)]
        elite = [Paragraph(say("challenge.elite_six_week"))] if about["elite_six"] else []
        return Group([title, *notes, *elite])

    def podium(self, week: str) -> Podium | None:
        final = self.series.bracket(week).filter("final").select("member", "score")
        top = self.series.places(week).filter(pl.col("place") <= 3)
        rows = top.join(final, on="member", maintain_order="left").select("place", "name", "score")
        medallists = [
            Medallist(place, name, figure=self.say("challenge.score", score=score or 0))
            for place, name, score in rows.iter_rows()
        ]
        return Podium(medallists, bulletin=False) if medallists else None

    def bracket(self, week: str) -> Group:
        say, rows = self.say, discreet(self.series.bracket(week))
        if rows.is_empty():
            return Group([Paragraph(say("challenge.not_seated"))])
        byes = rows.filter(incident="bye").group_by("round", maintain_order=True).agg("name")
        rests = [
            Paragraph(say("challenge.byes", round=round, names=names), small=True)
            for round, names in byes.iter_rows()
        ]
        return Group([*bracket_figures(rows, say), *rests])

    def every_table(self, week: str) -> Details:
        say, title = self.say, self.say("challenge.every_table")
        columns: list[Column | str] = [
            *("round", "table", column(say, "seat", wide=True), column(say, "name")),
            column(say, "score"),
            column(say, "incident", words="challenge.incident", wide=True),
            column(say, "draw", wide=True),
            column(say, "outcome", words="challenge.outcome"),
        ]
        rows = discreet(self.series.bracket(week))
        return Details(
            title, [table(rows, columns, say, data="tables", keep=["member"], title=title)]
        )

    def places(self, week: str) -> Table | None:
        say = self.say
        if not self._about[week]["finished"]:
            return None
        earned = self._points.filter(week=week)
        rows = self.series.places(week).join(earned, on="member", how="left", maintain_order="left")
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
