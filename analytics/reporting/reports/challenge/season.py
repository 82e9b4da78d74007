"""The exhibits of a Challenge season."""

from functools import cached_property

import polars as pl

from analytics.archive.series import Series
from analytics.language.catalogue import catalogue
from analytics.reporting.charts import chart
from analytics.reporting.exhibits import (
    Bullets,
    Column,
    Details,
    Figure,
    Group,
    Item,
    KeyFigure,
    KeyFigures,
    Note,
    Paragraph,
    Table,
    Title,
)
from analytics.reporting.reports.challenge.words import column
from analytics.reporting.reports.headings import Headed
from analytics.reporting.rulebook_text import settings_table
from analytics.reporting.tables import table

_IN_THE_RACE = 5
_RULINGS = ("advance", "seating", "ties", "leaving", "scoring", "badges", "clock")


class SeasonReport(Headed):
    """The latest season in `series`; `Series.up_to` makes any season the latest."""

    _SECTION = "challenge"

    def __init__(self, series: Series, *, lang: str = "en") -> None:
        self._series, self._say = series, catalogue(lang)
        self._weeks = series.weeks().rename({"name": "week_name"})
        self._season = series.seasons()[-1]
        self._board = series.leaderboard()

    @cached_property
    def _after_each_week(self) -> list[pl.DataFrame]:
        days = self._weeks.filter("finished")["date"].unique().sort()
        return [self._series.leaderboard(as_of=d).with_columns(date=d) for d in days]

    def _with_week_names(self, rows: pl.DataFrame) -> pl.DataFrame:
        return rows.join(self._weeks.select("week", "week_name"), on="week", maintain_order="left")

    def _week_column(self) -> Column:
        return column(self._say, "week_name", link="week", link_by="week")

    def title(self) -> Group:
        say = self._say
        title = Title(
            say("challenge.season", season=self._season),
            say("challenge.up_to", date=self._weeks["date"][-1]),
            kicker=say("challenge.series"),
        )
        # Every page of a release has its own banner for example points.
        notices = self._series.leaderboard_notices()
        notes = [
            Note(say.notice(n), "warning") for n in notices if n.code != "example_series_points"
        ]
        return Group([title, *notes])

    def key_figures(self) -> KeyFigures:
        say, leaders = self._say, self._board.filter(place=1)
        figures = [
            KeyFigure(say("challenge.weeks_played"), say.value(self._weeks["finished"].sum())),
            KeyFigure(say("challenge.players"), say.value(self._board.height)),
        ]
        if leaders.height:
            points = say("challenge.points", points=leaders["points"][0])
            names = say.value(leaders["name"].to_list())
            figures.append(KeyFigure(say("challenge.leader"), names, points))
        return KeyFigures(figures)

    def leaderboard(self) -> Table:
        say, rows = self._say, self._board
        columns = [Column("place", medal=True), column(say, "name", strong=True)]
        if len(self._after_each_week) > 1:
            before = self._after_each_week[-2].select("member", before="place")
            rows = rows.join(before, on="member", how="left", maintain_order="left")
            rows = rows.with_columns(movement=pl.col("before") - pl.col("place"))
            columns.append(column(say, "movement", style="movement", missing=say("challenge.new")))
        columns += [Column("points", bar=True), Column("bonus", wide=True), column(say, "weeks")]
        return table(
            rows,
            columns,
            say,
            note=say("challenge.leaderboard_note"),
            empty=say("challenge.no_leaderboard"),
            data="leaderboard",
            breakdown=self._points(),
            by="member",
        )

    def _points(self) -> Table:
        say, rows = self._say, self._with_week_names(self._series.points())
        columns: list[Column | str] = [self._week_column(), "place", "place_points"]
        columns += ["win_points"] if rows["win_points"].sum() else []
        columns += [] if rows["counted"].all() else [column(say, "counted")]
        title = say("challenge.points_by_week")
        return table(
            rows, [*columns, "bonus", "points"], say, title=title, data="points", keep=["member"]
        )

    def race(self) -> Figure | None:
        say, leaders = self._say, self._board.head(_IN_THE_RACE)
        if len(self._after_each_week) < 2 or leaders.is_empty():
            return None
        totals = (
            pl.concat(self._after_each_week)
            .join(leaders.select("member"), on="member", maintain_order="left")
            .select(pl.col("date").cast(pl.String), "member", "name", "points")
        )
        day = {"field": "date", "type": "ordinal", "timeUnit": "utcyearmonthdate", "title": None}
        order = leaders["name"].to_list()
        drawing = {
            "data": {"values": totals.to_dicts()},
            "mark": {"type": "line", "point": True},
            "height": 260,
            "encoding": {
                "x": {**day, "axis": {"format": "%-d %b"}},
                "y": {"field": "points", "type": "quantitative", "title": say("column.points")},
                "color": {"field": "name", "type": "nominal", "title": None, "sort": order},
                "detail": {"field": "member"},
            },
        }
        alt = say("challenge.race_alt", name=order[0], points=leaders["points"][0])
        return chart(drawing, say, alt=alt, title=say("challenge.race"))

    def weeks(self) -> Table:
        say = self._say
        columns: list[Column | str] = [
            *(self._week_column(), "date", column(say, "elite_six", wide=True)),
            column(say, "players", wide=True),
            column(say, "winner_name", missing=say("challenge.unfinished")),
        ]
        return table(self._weeks, columns, say, data="weeks")

    def players(self) -> Table:
        say = self._say
        columns = [
            column(say, "name", strong=True),
            *(column(say, name) for name in ("titles", "finals")),
            *(column(say, name, wide=True) for name in ("best_place", "played", "won")),
            column(say, "advance_rate", style="percent", wide=True),
            column(say, "mean_score", decimals=0),
            column(say, "high_score", wide=True),
        ]
        rows, empty = self._series.players(), say("challenge.no_leaderboard")
        return table(rows, columns, say, empty=empty, data="players", keep=["member"])

    def badges(self) -> Group:
        say, week = self._say, self._week_column()
        badges, gifts = (
            self._with_week_names(rows.rename({"badge": "week"}))
            for rows in (self._series.badges(), self._series.gifts())
        )
        held = [week, *(column(say, n) for n in ("winner_name", "holder_name", "may_play"))]
        given = [Column("date"), week, *(column(say, n) for n in ("giver_name", "receiver_name"))]
        tables = [table(badges, held, say, empty=say("challenge.no_badges"), data="badges")]
        if gifts.height:
            tables.append(table(gifts, given, say, title=say("challenge.gifts"), data="gifts"))
        notes = [Note(say.notice(n), "warning") for n in self._series.badges_notices()]
        return Group([*notes, *tables])

    def method(self) -> Group:
        say, rules = self._say, self._series.week_rules(self._weeks["week"][-1])
        rulebook = self._series.rulebook.model_copy(update={"challenge": rules})
        settings = settings_table(rulebook, say.lang).filter(
            ~pl.col("setting").str.starts_with("branding.")
        )
        columns = [column(say, name, wide=name == "meaning") for name in settings.columns]
        example = [
            Paragraph(say.notice(notice))
            for notice in self._series.leaderboard_notices()
            if notice.code == "example_series_points"
        ]
        listed = table(settings, columns, say, note=say("challenge.settings_note"))
        return Group(
            [
                *example,
                Paragraph(say("challenge.rulings")),
                Bullets([Item(say(f"challenge.ruling.{key}", **dict(rules))) for key in _RULINGS]),
                Details(say("challenge.settings"), [listed], bulletin=True),
            ]
        )
