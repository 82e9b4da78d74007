"""The reports of a championship's release."""

from analytics.archive.archive import Archive
from analytics.reporting.classes.adapter import Headed, Report, cell, headings, subjects
from analytics.reporting.exhibits import Group


class BonusReport(Report, Headed):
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


class ClassificationReport(Report):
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


class FederationReport(Report, Headed):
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
