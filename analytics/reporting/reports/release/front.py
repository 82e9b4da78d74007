"""The front page: who won, who leads, and where to read on."""

from functools import cached_property

import polars as pl

from analytics.analysis.federations.medals import MEDALS
from analytics.archive.archive import Archive
from analytics.reporting.exhibits import (
    Group,
    Item,
    KeyFigure,
    KeyFigures,
    Link,
    Links,
    Paragraph,
    Table,
    Title,
)
from analytics.reporting.reports.championship import ChampionshipReport
from analytics.reporting.reports.headings import Headed
from analytics.reporting.reports.release.event import EventView
from analytics.reporting.reports.release.lists import Lists
from analytics.reporting.reports.release.medals import medal_leaders, medal_table
from analytics.reporting.reports.sentences import summary
from analytics.reporting.tables import table
from analytics.store.location import PathLike

CONTENTS = (
    "classification",
    "ranking",
    "athlete",
    "bonuses",
    "federations",
    "sanctions",
    "method",
)


class FrontReport(ChampionshipReport, Headed):
    """A release's first page. `previous` is the file of the ranking lists last published."""

    _SECTION = "front"

    def __init__(
        self,
        archive: Archive,
        championship: str | None = None,
        *,
        lang: str = "en",
        previous: PathLike | None = None,
    ) -> None:
        super().__init__(archive, championship, lang=lang)
        self._lists = Lists(self._view, previous)

    @cached_property
    def _events(self) -> list[EventView]:
        return [EventView(self._view, event) for event in self._view.events]

    def title(self) -> Title:
        from babel.dates import format_interval

        dates = format_interval(
            self._view.about["start"], self._view.end, "yMMMd", locale=self._say.locale
        )
        subtitle = " · ".join(filter(None, [self._view.about["host"], dates]))
        return Title(self._view.name, subtitle, kicker=self._say("front.kicker"))

    def key_figures(self) -> KeyFigures:
        say, turnout = self._say, self._archive.growth(self._championship).row(-1, named=True)
        matches = sum(event.matches_played for event in self._events)
        counts = {
            "athletes": (turnout["athletes"], Link("bonuses")),
            "federations": (self._view.federations.height, Link("federations")),
            "events": (len(self._view.events), Link("classification")),
            "matches": (matches, None),
        }
        details = {"athletes": say("front.on_record")} if turnout["partial"] else {}
        return KeyFigures(
            [
                KeyFigure(say(f"column.{name}"), say.number(count), details.get(name, ""), link)
                for name, (count, link) in counts.items()
                if count
            ]
        )

    def notices(self) -> Group:
        return self._view.notes(self._archive.federations_notices(self._championship))

    def podiums(self) -> Group | Paragraph:
        podiums = [podium for event in self._events if (podium := event.podium(titled=True))]
        return Group(podiums) if podiums else Paragraph(self._say("front.no_podiums"))

    def medal_summary(self) -> Paragraph | None:
        return summary(medal_leaders(self._view))

    def medals(self) -> Table:
        """The federations that won any. The statistics page has them all."""
        winners = self._view.federations.filter(pl.sum_horizontal(MEDALS) > 0)
        return medal_table(self._view, winners, whole=False)

    def ranking_summary(self) -> Paragraph | None:
        return self._lists.main.summary()

    def ranking(self, *, places: int = 10) -> Table:
        """The head of the main list."""
        main = self._lists.main
        return table(
            main.rows.filter(pl.col("place") <= places),
            main.first_columns(),
            self._say,
            title=main.name,
            note=main.baseline() if main.has_movement else "",
            empty=self._say("ranking_page.empty"),
        )

    def contents(self) -> Links:
        say = self._say
        return Links(
            [Item(say(f"menu.{one}"), Link(one), say(f"front.card.{one}")) for one in CONTENTS]
        )
