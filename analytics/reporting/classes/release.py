"""The reports of a championship's release."""

from typing import Any, Literal

from analytics.archive.archive import Archive
from analytics.archive.revision import Day
from analytics.reporting.classes.adapter import (
    Headed,
    NotebookPage,
    NotebookReport,
    cell,
    headings,
    subjects,
)
from analytics.reporting.exhibits import Group, Paragraph
from analytics.shipped import PathLike


class BonusReport(NotebookReport, Headed):
    """The participation bonus, by federation and by athlete: `bonuses.ipynb`."""

    _HEADINGS = headings("by_federation", "by_athlete")

    def __init__(
        self, archive: Archive, championship: str | None = None, *, lang: str = "en"
    ) -> None:
        super().__init__("bonuses", archive=archive, championship=championship, lang=lang)

    title = cell("title")
    notices = cell("notices")
    summary = cell("summary")
    by_federation = cell("by-federation")
    by_athlete = cell("by-athlete")


class EventPage(Headed):
    """The page of one event."""

    _HEADINGS = headings("full_table", "close", "progress", prefix="page-")

    title = cell("page-title")
    notices = cell("page-notices")
    summary = cell("page-summary")
    podium = cell("page-podium")
    table = cell("page-table")
    progress_chart = cell("page-progress-chart")
    progress_table = cell("page-progress-table")

    def close_places(self) -> Group | None:
        shown: Group = cell("page-tie-breaks", "page-closest", "page-every-close-place")(self)
        return shown if shown.exhibits else None


class ClassificationReport(NotebookReport):
    """A championship's events, with a page for each: `classification.ipynb`."""

    def __init__(
        self, archive: Archive, championship: str | None = None, *, lang: str = "en"
    ) -> None:
        super().__init__("classification", archive=archive, championship=championship, lang=lang)

    title = cell("title")
    overview = cell("overview")
    subjects = subjects

    def page(self, event: str) -> EventPage:
        return EventPage(self._cells.page(event=event))


class FederationPage(Headed):
    """The page of one federation."""

    _HEADINGS = headings("medals", "results", "ranked", "meetings", "growth", prefix="page-")

    title = cell("page-title")
    key_figures = cell("page-key-figures")
    summary = cell("page-summary")
    medals = cell("page-medals")
    results = cell("page-results")
    ranked_athletes = cell("page-ranked-athletes")
    meetings = cell("page-meetings")
    growth_summary = cell("page-growth-summary")
    growth = cell("page-growth")


class FederationReport(NotebookReport, Headed):
    """The statistics of all federations, with a page for each: `federations.ipynb`."""

    _HEADINGS = headings(
        "medal_table", "points", "ranking", "performance", "meetings", "entries", "growth", "cards"
    )

    def __init__(
        self, archive: Archive, championship: str | None = None, *, lang: str = "en"
    ) -> None:
        super().__init__("federations", archive=archive, championship=championship, lang=lang)

    title = cell("title")
    notices = cell("notices")
    medal_summary = cell("medal-summary")
    medals = cell("medals")
    points_summary = cell("points-summary")
    points_chart = cell("points-chart")
    points = cell("points")
    ranking_summary = cell("ranking-summary")
    ranking = cell("ranking")
    performance_summary = cell("performance-summary")
    performance_chart = cell("performance-chart")
    performance = cell("performance")
    meetings_summary = cell("meetings-summary")
    meetings_chart = cell("meetings-chart")
    meetings = cell("meetings")
    entries_summary = cell("entries-summary")
    entries = cell("entries")
    growth_summary = cell("growth-summary")
    growth_chart = cell("growth-chart")
    growth = cell("growth")
    growth_by_federation = cell("growth-by-federation")
    cards_summary = cell("cards-summary")
    cards = cell("cards")
    subjects = subjects

    def page(self, federation: str) -> FederationPage:
        return FederationPage(self._cells.page(federation=federation))


class FrontReport(NotebookReport, Headed):
    """A release's first page: `front.ipynb`. `previous` is the file of the lists last published."""

    _HEADINGS = headings("podiums", "medal_table", "ranking", "read_on")

    def __init__(
        self,
        archive: Archive,
        championship: str | None = None,
        *,
        lang: str = "en",
        previous: PathLike | None = None,
    ) -> None:
        super().__init__(
            "front", archive=archive, championship=championship, lang=lang, previous=previous
        )

    title = cell("title")
    key_figures = cell("key-figures")
    notices = cell("notices")
    podiums = cell("podiums")
    medal_summary = cell("medal-summary")
    medals = cell("medals")
    ranking_summary = cell("ranking-summary")
    contents = cell("contents")

    def ranking(self, *, places: int = 10) -> Any:
        """The head of the main list."""
        return self._cells.shown("ranking", places=places)


class RankingPage(NotebookPage):
    """The page of one ranking list."""

    title = cell("page-title")
    notices = cell("page-notices")
    summary = cell("page-summary")
    links = cell("page-links")
    table = cell("page-table")


class RankingReport(NotebookReport):
    """A page for each list: `ranking.ipynb`. `previous` is the file of those last published."""

    def __init__(
        self,
        archive: Archive,
        championship: str | None = None,
        *,
        lang: str = "en",
        previous: PathLike | None = None,
    ) -> None:
        super().__init__(
            "ranking", archive=archive, championship=championship, lang=lang, previous=previous
        )

    subjects = subjects

    def page(self, listing: str | None = None) -> RankingPage:
        """By default the main list: the open one, or else that of the oldest category."""
        return RankingPage(self._cells.page(listing=listing))


class AthletePage(Headed):
    """The page of one athlete."""

    _HEADINGS = headings(
        "points", "career", "events", "meetings", "changes", "history", "sanctions", prefix="page-"
    )

    title = cell("page-title")
    standing = cell("page-standing")
    points = cell("page-points")
    career_figures = cell("page-career-figures")
    events = cell("page-events")
    meetings = cell("page-meetings")
    changes = cell("page-changes")
    history = cell("page-history-chart", "page-history")

    def sanctions(self) -> Group:
        """Nothing at all, unless this is the committee's version."""
        shown = self._cells.shown("page-sanctions")
        return Group([self.heading("sanctions"), shown] if shown else [])


class AthleteReport(NotebookReport):
    """The ranked athletes, with a page for each: `athlete.ipynb`.

    Outside a release, which names its `championship`, `athlete` narrows the report to one, and
    `committee` adds sanctions.
    """

    def __init__(
        self,
        archive: Archive,
        championship: str | None = None,
        *,
        lang: str = "en",
        as_of: Day = None,
        athlete: str | None = None,
        committee: bool = False,
    ) -> None:
        chosen = {"as_of": as_of, "athlete": athlete, "committee": committee}
        super().__init__("athlete", archive=archive, championship=championship, lang=lang, **chosen)

    overview = cell("overview")
    subjects = subjects

    def page(self, athlete: str) -> AthletePage:
        return AthletePage(self._cells.page(athlete=athlete))


class MethodReport(NotebookReport, Headed):
    """The rules behind the figures of a release, and whose they are: `method.ipynb`."""

    _HEADINGS = headings("classification", "our_rulings", "ranking", "conduct", "statistics")

    def __init__(
        self, archive: Archive, championship: str | None = None, *, lang: str = "en"
    ) -> None:
        super().__init__("method", archive=archive, championship=championship, lang=lang)

    title = cell("title")
    points_table = cell("points-table")
    other_settings = cell("other-settings")

    def paragraph(self, name: Literal["introduction", "played_under", "ranking_formula"]) -> Any:
        if name == "ranking_formula":
            texts = (self._cells.shown(id).text for id in ("about-formula", "edition"))
            return Paragraph(" ".join(texts))
        ids = {"introduction": "about-authority", "played_under": "played-under"}
        return self._cells.shown(ids[name])

    def settings(self, *sections: str) -> Any:
        return self._cells.variable("settings_table")(*sections)

    def rulings(self, topic: Literal["classification", "ranking", "conduct", "statistics"]) -> Any:
        """The rulings on a topic that bear on this championship."""
        return self._cells.shown(f"{topic}-rulings")
