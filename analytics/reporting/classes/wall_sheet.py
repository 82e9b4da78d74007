"""The sheet for the playing hall's wall."""

from analytics.archive.archive import Archive
from analytics.reporting.classes.adapter import NotebookReport, cell


class WallSheetReport(NotebookReport):
    """The standings after a round, and the next round's seats: `wall-sheet.ipynb`."""

    def __init__(
        self,
        archive: Archive,
        championship: str | None = None,
        *,
        lang: str = "en",
        event: str | None = None,
        round: int | None = None,
    ) -> None:
        chosen = {"championship": championship, "event": event, "round": round}
        super().__init__("wall-sheet", archive=archive, lang=lang, **chosen)

    title = cell("title")
    notices = cell("notices")
    standings = cell("standings")
    tables = cell("tables")
