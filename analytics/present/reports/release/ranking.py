"""The ranking at a championship's end: a list for each category, modality and gender."""

from dataclasses import dataclass, replace
from datetime import timedelta
from functools import cached_property

import polars as pl

from analytics.archive.archive import Archive
from analytics.errors import UnknownNameError
from analytics.facts.championship import CATEGORIES, GENDERS, MODALITIES
from analytics.present.exhibits import (
    Column,
    Details,
    Group,
    Item,
    Link,
    Links,
    Paragraph,
    Table,
    Title,
)
from analytics.present.published import published_lists
from analytics.present.reports.release.championship import (
    ATHLETE,
    FEDERATION,
    ChampionshipReport,
    points_column,
    summary,
)
from analytics.present.tables import table


class RankingReport(ChampionshipReport):
    """`previous` is the file of the lists last published, if there are any."""

    def __init__(
        self,
        archive: Archive,
        championship: str | None = None,
        lang: str = "en",
        previous: str | None = None,
    ) -> None:
        super().__init__(archive, championship, lang)
        self.published = published_lists(previous)

    @cached_property
    def _modalities(self) -> dict[str, list[str]]:
        """The modalities played so far in each category that has been, the oldest first."""
        played = self.archive.events().filter(pl.col("end") <= self.end)
        return {
            category: [one for one in MODALITIES if one in events["modality"]]
            for category in reversed(list(CATEGORIES))
            if (events := played.filter(category=category)).height
        }

    @cached_property
    def main(self) -> "ListReport":
        """The open list, or where there is none, that of the oldest category."""
        whole = [ListReport(self, category) for category in self._modalities]
        return next((one for one in whole if one.size), whole[0])

    @cached_property
    def lists(self) -> dict[str, "ListReport"]:
        """The other lists. A narrowing that changes nothing, or leaves nobody, is left out."""
        lists = (
            ListReport(self, category, modality, gender)
            for category, modalities in self._modalities.items()
            for modality in (None, *(modalities if len(modalities) > 1 else ()))
            for gender in (None, *GENDERS)
        )
        return {one.id: one for one in lists if one != self.main and one.is_distinct}

    def page(self, name: str | None) -> "ListReport":
        if name is not None and name not in self.lists:
            raise UnknownNameError("list", name, self.lists)
        return self.main if name is None else self.lists[name]

    def links(self, current: "ListReport | None" = None) -> Details | None:
        """The way to every list but the `current` one, which by default is the main list."""
        cards = [
            Item(
                one.name,
                Link("ranking") if one == self.main else Link("listing", one.id),
                self.say("count.athletes", count=one.size),
            )
            for one in (self.main, *self.lists.values())
            if one != (current or self.main)
        ]
        return Details(self.say("ranking_page.other_lists"), [Links(cards)]) if cards else None


@dataclass(frozen=True)
class ListReport:
    report: RankingReport
    category: str
    modality: str | None = None
    gender: str | None = None

    @property
    def _choices(self) -> dict[str, str]:
        choices = {"category": self.category, "modality": self.modality, "gender": self.gender}
        return {part: choice for part, choice in choices.items() if choice}

    @property
    def id(self) -> str:
        return "-".join(self._choices.values())

    @property
    def name(self) -> str:
        return " · ".join(self.report.say(f"{part}.{one}") for part, one in self._choices.items())

    @property
    def ranking(self) -> pl.DataFrame:
        return self.report.archive.ranking(as_of=self.report.end, **self._choices)

    @property
    def size(self) -> int:
        return self.ranking.height

    @property
    def is_distinct(self) -> bool:
        wider = {replace(self, modality=None), replace(self, gender=None)} - {self}
        return self.size > 0 and not any(self.ranking.equals(one.ranking) for one in wider)

    @cached_property
    def _rows(self) -> pl.DataFrame:
        previous = self.report.published
        if previous is not None:
            previous = previous.filter(
                pl.col(part).eq_missing(getattr(self, part))
                for part in ("category", "modality", "gender")
            )
        championship = self.report.championship
        return self.report.archive.movement(championship, previous=previous, **self._choices)

    @property
    def _has_movement(self) -> bool:
        return self._rows["moved"].count() > 0

    def title(self) -> Title:
        say = self.report.say
        subtitle = say("ranking_page.dated", date=self.report.end)
        return self.report.titled(say("ranking_page.title", list=self.name), subtitle)

    @property
    def _is_whole(self) -> bool:
        """Narrowed lists would make the bulletin several times as long, so it leaves them out."""
        return not (self.modality or self.gender)

    def notices(self) -> Group:
        notices = self.report.archive.ranking_notices(as_of=self.report.end, **self._choices)
        notes = self.report.notes(notices).exhibits
        return Group([replace(note, bulletin=self._is_whole) for note in notes])

    def summary(self) -> Paragraph | None:
        report, rows = self.report, self._rows
        new = rows["moved"].null_count() if self._has_movement else 0
        climbers = rows.filter(pl.col("moved") > 0, pl.col("moved") == pl.col("moved").max())
        size = "size_and_new" if new else "size"
        return summary(
            report.leaders("ranking_page.leader", rows.filter(place=1), "name"),
            report.leaders("ranking_page.climber", climbers, "name"),
            report.say(f"ranking_page.{size}", count=new or self.size, size=self.size)
            if self.size
            else "",
            bulletin=self._is_whole,
        )

    def table(self) -> Table:
        say, rows = self.report.say, self._rows
        parts = ["place_points", *(["win_points"] if rows["win_points"].sum() else []), "bonus"]
        return table(
            rows,
            [
                *self._first_columns(),
                *(points_column(rows, part, wide=True) for part in parts),
                Column("events", wide=True),
            ],
            say,
            note=f"{self._counting()} {self._baseline()}" if rows.height else "",
            empty=say("ranking_page.empty"),
            data=f"ranking-{self.id}" if self._is_whole else "ranking-narrowed",
            keep=["previous_place"],
            bulletin=self._is_whole,
        )

    def top(self, places: int = 10) -> Table:
        """The head of the list, for the front page."""
        say, rows = self.report.say, self._rows.filter(pl.col("place") <= places)
        note = self._baseline() if self._has_movement else ""
        return table(
            rows,
            self._first_columns(),
            say,
            title=self.name,
            note=note,
            empty=say("ranking_page.empty"),
        )

    def _first_columns(self) -> list[Column]:
        moved = Column("moved", style="movement", missing=self.report.say("ranking_page.is_new"))
        return [
            Column("place"),
            *([moved] if self._has_movement else []),
            ATHLETE,
            FEDERATION,
            points_column(self._rows, strong=True),
        ]

    def _counting(self) -> str:
        say, rules = self.report.say, self.report.archive.rulebook.ranking
        window = "window" if rules.window_months else "no_window"
        best = "best" if rules.best_results else "all_results"
        return " ".join(
            [
                say(f"ranking_page.{window}", count=rules.window_months),
                say(f"ranking_page.{best}", count=rules.best_results),
                say("ranking_page.countback"),
            ]
        )

    def _baseline(self) -> str:
        say, published = self.report.say, self.report.published
        if not self._has_movement:
            return say("ranking_page.no_movement")
        if published is not None:
            return say("ranking_page.since_published", date=published["as_of"].max())
        return say("ranking_page.since_eve", date=self.report.about["start"] - timedelta(days=1))
