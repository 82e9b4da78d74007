"""The reports of a championship's release."""

from analytics.archive.archive import Archive
from analytics.reporting.classes.adapter import Headed, Report, cell, headings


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
