"""One athlete's page."""

from dataclasses import replace
from typing import Any

import polars as pl

from analytics.analysis.federations.medals import MEDALS
from analytics.reporting.charts import PHONE_WIDTH, WIDTH
from analytics.reporting.exhibits import (
    Bullets,
    Column,
    Exhibit,
    Figure,
    Group,
    Item,
    KeyFigure,
    KeyFigures,
    Link,
    Note,
    Paragraph,
    Table,
    Title,
)
from analytics.reporting.reports.athlete.records import AthleteRecords
from analytics.reporting.reports.athlete.sparkline import sparkline
from analytics.reporting.reports.headings import Headed
from analytics.reporting.tables import table


class AthletePage(Headed):
    """The page of one athlete."""

    _SECTION = "record"

    def __init__(self, records: AthleteRecords, athlete: str) -> None:
        self._records, self._say = records, records.say
        self._athlete = records.identified(athlete)
        self._career = records.careers[self._athlete].row(0, named=True)
        self._lists = {row["category"]: row for row in records.ranked[self._athlete].to_dicts()}

    def title(self) -> Group:
        say, career = self._say, self._career
        dated = say("record.as_of", date=self._records.as_of)
        title = Title(career["name"], f"{career['federation']} · {dated}", kicker=say("record.one"))
        warning = [Note(say("record.confidential"), "warning")] if self._records.committee else []
        return Group([title, *warning])

    def standing(self) -> KeyFigures:
        say, figures = self._say, []
        for category, row in self._lists.items():
            label = say("record.list", category=say(f"category.{category}"))
            page = Link("ranking") if category == "open" else Link("listing", category)
            figures.append(
                KeyFigure(label, say.number(row["place"]), say("record.of", **row), page)
            )
        code = self._career["federation"]
        federation = KeyFigure(say("column.federation"), code, link=Link("federation", code))
        return KeyFigures([*figures, federation])

    def points(self) -> Group:
        """For each list that they have played for: their total, and the events that make it."""
        exhibits: list[Exhibit] = []
        for category, explained in self._records.points.items():
            if (rows := explained[self._athlete]).height:
                exhibits += [self._total(category), self._ledger(rows, category)]
        return Group(exhibits or [Paragraph(self._say("record.nothing"))])

    def _total(self, category: str) -> Paragraph:
        say, named = self._say, self._say(f"category.{category}")
        if not (row := self._lists.get(category)):
            return Paragraph(say("record.unranked", category=named))
        parts = ["place_points", *(["win_points"] if row["win_points"] else []), "bonus"]
        made_of = [say(f"record.for.{part}", points=row[part]) for part in parts]
        return Paragraph(say("record.total", category=named, points=row["points"], parts=made_of))

    def _ledger(self, rows: pl.DataFrame, category: str) -> Table:
        say, per_win = self._say, self._records.archive.rulebook.ranking.per_win
        columns = [
            self._event(under="note", tone_by="tone"),
            Column("place", missing="–"),
            Column("table_points", tone_by="tone"),
            Column("weight", tone_by="tone"),
            Column("place_points", tone_by="tone", wide=True),
            *([Column("win_points", tone_by="tone")] if per_win else []),
            Column("bonus", short=say("record.short_bonus")),
            Column("points", strong=True),
        ]
        return table(
            rows,
            columns,
            say,
            title=say("record.ledger", category=say(f"category.{category}")),
            note=say("record.formula_with_wins" if per_win else "record.formula"),
            data="athlete-points",
            keep=["championship", "event", "status", "expires"],
        )

    def _event(self, **options: Any) -> Column:
        label = self._say("column.event")
        return Column("championship_name", label, link="event", link_by="event_page", **options)

    def career_figures(self) -> KeyFigures:
        say, career = self._say, self._career
        figures = [self._figure("events", say("record.in", count=career["championships"]))]
        if played := career["played"]:
            share = say.percent(career["won"] / played)
            figures += [
                self._figure("won", say("record.of_matches", count=played, share=share)),
                self._figure("effectiveness"),
                self._figure("points_for", say("record.against", **career)),
            ]
        if medals := sum(career[medal] for medal in MEDALS):
            mix = say("record.medal_mix", **career)
            figures.append(KeyFigure(say("record.medals"), say.number(medals), mix))
        return KeyFigures(figures)

    def _figure(self, name: str, detail: str = "") -> KeyFigure:
        value = self._say.number(self._career[name]).replace("-", "−")
        return KeyFigure(self._say(f"column.{name}"), value, detail)

    def events(self) -> Table:
        columns = [
            self._event(under="event_title"),
            Column("end", self._say("column.date"), wide=True),
            Column("federation", wide=True),
            Column("place", medal=True, missing="–"),
            Column("entrants", self._say("record.field"), wide=True),
            *map(Column, ("won", "lost")),
            Column("effectiveness", style="signed"),
            *(Column(name, wide=True) for name in ("points_for", "points_against")),
        ]
        note = self._say("record.events_note")
        return table(self._records.played[self._athlete], columns, self._say, note=note)

    def meetings(self) -> Group:
        say, tables = self._say, []
        columns: list[Column | str] = [Column("name", link="athlete", link_by="other")]
        columns += ["federation", "played", "won", "lost"]
        for role, met in self._records.meetings.items():
            if (rows := met[self._athlete]).height:
                count = rows["met"][0]
                note = say("record.most_met", shown=rows.height, count=count)
                shown = table(rows, columns, say, title=say(f"record.{role}s"))
                tables.append(replace(shown, note=note) if count > rows.height else shown)
        return Group(tables or [Paragraph(say("record.no_matches"))])

    def changes(self) -> Bullets | Paragraph:
        say, items = self._say, []
        for row in self._records.changes[self._athlete].to_dicts():
            if row["change"] == "category":
                row |= {when: say(f"category.{row[when]}") for when in ("before", "after")}
            kind = row["change"] if row["before"] else "joined"
            items.append(Item(say(f"record.change.{kind}", **row)))
        return Bullets(items) if items else Paragraph(say("record.no_changes"))

    def history(self) -> Group:
        say, rows = self._say, self._records.history[self._athlete]
        columns: list[Column | str] = ["date", Column("category", words="category"), "place"]
        columns += [Column("ranked", wide=True), "points"]
        note, empty = say("record.history_note"), say("record.nothing")
        return Group([*self._chart(rows), table(rows, columns, say, note=note, empty=empty)])

    def _chart(self, history: pl.DataFrame) -> list[Figure]:
        """Of the oldest category that they have been ranked in more than once."""
        say, rows = self._say, history.select("category", "date", "place").rows()
        for category in self._records.points:
            places = sorted((day, place) for its, day, place in rows if its == category)
            if len(places) > 1:
                (since, first), (until, last) = places[0], places[-1]
                alt = say("record.chart_alt", first=first, since=since, last=last, until=until)
                title = say("record.chart", category=say(f"category.{category}"))
                desk, phone = (sparkline(places, say, width) for width in (WIDTH, PHONE_WIDTH))
                return [Figure(desk, alt, title=title, phone_svg=phone)]
        return []

    def sanctions(self) -> Group:
        """Nothing at all, unless this is the committee's version."""
        if not self._records.committee:
            return Group()
        columns = [
            Column("date"),
            Column("sanction", self._say("record.sanction"), words="record.imposed"),
            self._event(under="event_title", wide=True),
            *(Column(name, wide=True) for name in ("round", "article")),
            *(
                Column(name, self._say(f"record.{name}"), wide=name == "by_accumulation")
                for name in ("by_accumulation", "until", "revoked_on")
            ),
        ]
        rows, empty = self._records.sanctions[self._athlete], self._say("record.nothing")
        return Group([self.heading("sanctions"), table(rows, columns, self._say, empty=empty)])
