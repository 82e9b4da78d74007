"""The ranking at a championship's end: a list for each category, modality and gender."""

from dataclasses import replace

from analytics.archive.archive import Archive
from analytics.errors import UnknownNameError
from analytics.reporting.exhibits import (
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
from analytics.reporting.reports.championship import ChampionshipReport
from analytics.reporting.reports.columns import points_column
from analytics.reporting.reports.release.lists import Lists
from analytics.reporting.tables import table
from analytics.store.location import PathLike


class RankingPage:
    """The page of one ranking list."""

    def __init__(self, lists: Lists, listing: str | None) -> None:
        if listing is not None and listing not in lists.others:
            raise UnknownNameError("list", listing, lists.others)
        self._lists, self._view, self._say = lists, lists.view, lists.view.say
        self._list = lists.main if listing is None else lists.others[listing]

    def title(self) -> Title:
        say = self._say
        subtitle = say("ranking_page.dated", date=self._view.end)
        return self._view.titled(say("ranking_page.title", list=self._list.name), subtitle)

    def notices(self) -> Group:
        notices = self._view.archive.ranking_notices(as_of=self._view.end, **self._list.choices)
        notes = self._view.notes(notices).exhibits
        return Group([replace(note, bulletin=self._list.is_whole) for note in notes])

    def summary(self) -> Paragraph | None:
        return self._list.summary()

    def links(self) -> Details | None:
        """The way to every other list."""
        main = self._lists.main
        cards = [
            Item(
                one.name,
                Link("ranking") if one == main else Link("listing", one.id),
                self._say("count.athletes", count=one.size),
            )
            for one in (main, *self._lists.others.values())
            if one != self._list
        ]
        return Details(self._say("ranking_page.other_lists"), [Links(cards)]) if cards else None

    def table(self) -> Table:
        say, rows = self._say, self._list.rows
        parts = ["place_points", *(["win_points"] if rows["win_points"].sum() else []), "bonus"]
        return table(
            rows,
            [
                *self._list.first_columns(),
                *(points_column(rows, part, wide=True) for part in parts),
                Column("events", wide=True),
            ],
            say,
            note=f"{self._counting()} {self._list.baseline()}" if rows.height else "",
            empty=say("ranking_page.empty"),
            data=f"ranking-{self._list.id}" if self._list.is_whole else "ranking-narrowed",
            keep=["previous_place"],
            bulletin=self._list.is_whole,
        )

    def _counting(self) -> str:
        say, rules = self._say, self._view.archive.rulebook.ranking
        window = "window" if rules.window_months else "no_window"
        best = "best" if rules.best_results else "all_results"
        return " ".join(
            [
                say(f"ranking_page.{window}", count=rules.window_months),
                say(f"ranking_page.{best}", count=rules.best_results),
                say("ranking_page.countback"),
            ]
        )


class RankingReport(ChampionshipReport):
    """A page for each list. `previous` is the file of those last published, if there are any."""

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

    def subjects(self) -> list[str]:
        """Every list but the main one, by an id such as "open-pairs-female"."""
        return list(self._lists.others)

    def page(self, listing: str | None = None) -> RankingPage:
        """By default the main list: the open one, or else that of the oldest category."""
        return RankingPage(self._lists, listing)
