"""The reports of a Challenge Series release."""

from analytics.archive.series import Series
from analytics.errors import UnknownNameError
from analytics.reporting.classes.adapter import Headed, NotebookReport, cell, headings


class SeasonReport(NotebookReport, Headed):
    """The latest season in `series`, which `Series.up_to` chooses: `challenge-season.ipynb`."""

    _HEADINGS = headings("leaderboard", "weeks", "badges", "statistics", "method")

    def __init__(self, series: Series, *, lang: str = "en") -> None:
        super().__init__("challenge-season", series=series, lang=lang)

    title = cell("title", "notices")
    key_figures = cell("key-figures")
    leaderboard = cell("leaderboard")
    race = cell("race")
    weeks = cell("weeks")
    badges = cell("badge-notices", "badges", "gifts")
    players = cell("players")
    method = cell("example", "about-rulings", "rulings", "settings")


class WeekPage(Headed):
    """The page of one week."""

    _HEADINGS = headings("bracket", "places", prefix="page-")

    title = cell("page-title", "page-notices", "page-elite-six")
    podium = cell("page-podium")
    bracket = cell("page-bracket", "page-byes")
    every_table = cell("page-every-table")
    places = cell("page-places")


class WeekReport(NotebookReport):
    """The weeks of the latest season in `series`, with a page for each: `challenge-week.ipynb`."""

    def __init__(self, series: Series, *, lang: str = "en") -> None:
        super().__init__("challenge-week", series=series, lang=lang)

    overview = cell("title", "cards")

    def subjects(self) -> list[str]:
        """The weeks, newest first."""
        return list(self._cells.variable("subjects"))

    def page(self, week: str) -> WeekPage:
        if week not in self.subjects():
            raise UnknownNameError("week", week, self.subjects())
        return WeekPage(self._cells.page(week=week))
