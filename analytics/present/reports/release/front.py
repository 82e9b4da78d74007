"""The front page: who won, who leads, and where to read on."""

from functools import cached_property

import polars as pl

from analytics.present.exhibits import (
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
from analytics.present.reports.release.championship import ChampionshipReport, summary
from analytics.present.reports.release.event import EventReport
from analytics.present.reports.release.federations import medal_leaders, medal_table

CONTENTS = (
    "classification",
    "ranking",
    "athlete",
    "bonuses",
    "federations",
    "sanctions",
    "method",
)


class FrontPage(ChampionshipReport):
    @cached_property
    def _federations(self) -> pl.DataFrame:
        return self.named(self.archive.federations(self.championship))

    @cached_property
    def _events(self) -> list[EventReport]:
        return [EventReport(self, event) for event in self.events]

    def title(self) -> Title:
        from babel.dates import format_interval

        dates = format_interval(self.about["start"], self.end, "yMMMd", locale=self.say.locale)
        subtitle = " · ".join(filter(None, [self.about["host"], dates]))
        return Title(self.name, subtitle, kicker=self.say("front.kicker"))

    def key_figures(self) -> KeyFigures:
        say, turnout = self.say, self.archive.growth(self.championship).row(-1, named=True)
        matches = sum(event.matches_played for event in self._events)
        counts = {
            "athletes": (turnout["athletes"], Link("bonuses")),
            "federations": (self._federations.height, Link("federations")),
            "events": (len(self.events), Link("classification")),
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
        return self.notes(self.archive.federation_notices(self.championship))

    def podiums(self) -> Group | Paragraph:
        podiums = [podium for event in self._events if (podium := event.podium(titled=True))]
        return Group(podiums) if podiums else Paragraph(self.say("front.no_podiums"))

    def medal_summary(self) -> Paragraph | None:
        return summary(medal_leaders(self, self._federations))

    def medals(self) -> Table:
        """The federations that won any. The statistics page has them all."""
        winners = self._federations.filter(pl.sum_horizontal("gold", "silver", "bronze") > 0)
        return medal_table(self, winners, whole=False)

    def contents(self) -> Links:
        say = self.say
        return Links(
            [Item(say(f"menu.{one}"), Link(one), say(f"front.card.{one}")) for one in CONTENTS]
        )
