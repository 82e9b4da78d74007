"""Which ranking lists a release has, and what its pages say of each."""

from dataclasses import dataclass, field, replace
from datetime import timedelta
from functools import cached_property

import polars as pl

from analytics.facts.championship import CATEGORIES, GENDERS, MODALITIES
from analytics.reporting.exhibits import Column, Paragraph
from analytics.reporting.published import published_lists
from analytics.reporting.reports.championship import ChampionshipView
from analytics.reporting.reports.columns import ATHLETE, FEDERATION, points_column
from analytics.reporting.reports.sentences import leaders, summary
from analytics.store.location import PathLike


@dataclass(frozen=True)
class ListView:
    view: ChampionshipView
    published: pl.DataFrame | None = field(compare=False)
    category: str
    modality: str | None = None
    gender: str | None = None

    @property
    def choices(self) -> dict[str, str]:
        choices = {"category": self.category, "modality": self.modality, "gender": self.gender}
        return {part: choice for part, choice in choices.items() if choice}

    @property
    def id(self) -> str:
        return "-".join(self.choices.values())

    @property
    def name(self) -> str:
        return " · ".join(self.view.say(f"{part}.{one}") for part, one in self.choices.items())

    @property
    def ranking(self) -> pl.DataFrame:
        return self.view.archive.ranking(as_of=self.view.end, **self.choices)

    @property
    def size(self) -> int:
        return self.ranking.height

    @property
    def is_distinct(self) -> bool:
        wider = {replace(self, modality=None), replace(self, gender=None)} - {self}
        return self.size > 0 and not any(self.ranking.equals(one.ranking) for one in wider)

    @cached_property
    def rows(self) -> pl.DataFrame:
        previous = self.published
        if previous is not None:
            previous = previous.filter(
                pl.col(part).eq_missing(getattr(self, part))
                for part in ("category", "modality", "gender")
            )
        championship = self.view.championship
        return self.view.archive.movement(championship, previous=previous, **self.choices)

    @property
    def has_movement(self) -> bool:
        return self.rows["moved"].count() > 0

    @property
    def is_whole(self) -> bool:
        """Narrowed lists would make the bulletin several times as long, so it leaves them out."""
        return not (self.modality or self.gender)

    def summary(self) -> Paragraph | None:
        view, rows = self.view, self.rows
        new = rows["moved"].null_count() if self.has_movement else 0
        climbers = rows.filter(pl.col("moved") > 0, pl.col("moved") == pl.col("moved").max())
        size = "size_and_new" if new else "size"
        return summary(
            leaders(view.say, "ranking_page.leader", rows.filter(place=1), "name"),
            leaders(view.say, "ranking_page.climber", climbers, "name"),
            view.say(f"ranking_page.{size}", count=new or self.size, size=self.size)
            if self.size
            else "",
            bulletin=self.is_whole,
        )

    def first_columns(self) -> list[Column]:
        moved = Column("moved", style="movement", missing=self.view.say("ranking_page.is_new"))
        return [
            Column("place"),
            *([moved] if self.has_movement else []),
            ATHLETE,
            FEDERATION,
            points_column(self.rows, strong=True),
        ]

    def baseline(self) -> str:
        say, published = self.view.say, self.published
        if not self.has_movement:
            return say("ranking_page.no_movement")
        if published is not None:
            return say("ranking_page.since_published", date=published["as_of"].max())
        return say("ranking_page.since_eve", date=self.view.about["start"] - timedelta(days=1))


class Lists:
    """`previous` is the file of the lists last published, if there are any."""

    def __init__(self, view: ChampionshipView, previous: PathLike | None) -> None:
        self.view, self.published = view, published_lists(previous)

    @cached_property
    def _modalities(self) -> dict[str, list[str]]:
        """The modalities played so far in each category that has been, the oldest first."""
        played = self.view.archive.events().filter(pl.col("end") <= self.view.end)
        return {
            category: [one for one in MODALITIES if one in events["modality"]]
            for category in reversed(list(CATEGORIES))
            if (events := played.filter(category=category)).height
        }

    @cached_property
    def main(self) -> ListView:
        """The open list, or where there is none, that of the oldest category."""
        whole = [ListView(self.view, self.published, category) for category in self._modalities]
        return next((one for one in whole if one.size), whole[0])

    @cached_property
    def others(self) -> dict[str, ListView]:
        """By id. A narrowing that changes nothing, or leaves nobody, is left out."""
        lists = (
            ListView(self.view, self.published, category, modality, gender)
            for category, modalities in self._modalities.items()
            for modality in (None, *(modalities if len(modalities) > 1 else ()))
            for gender in (None, *GENDERS)
        )
        return {one.id: one for one in lists if one != self.main and one.is_distinct}
