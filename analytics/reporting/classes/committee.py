"""The technical committee's reports, and the sheet for the playing hall's wall."""

from typing import Literal

from analytics.archive.archive import Archive
from analytics.archive.revision import Day
from analytics.reporting.classes.adapter import Headed, NotebookReport, cell, headings
from analytics.reporting.exhibits import Group


class AuditReport(NotebookReport, Headed):
    """A championship's findings, with appeals judged on `as_of` or today: `audit.ipynb`."""

    _HEADINGS = headings("blocking", "warning", "note", "scope")

    def __init__(
        self,
        archive: Archive,
        championship: str | None = None,
        *,
        lang: str = "en",
        as_of: Day = None,
    ) -> None:
        super().__init__(
            "audit", archive=archive, championship=championship, lang=lang, as_of=as_of
        )

    title = cell("title")
    verdict = cell("verdict")
    finality = cell("finality")
    scope = cell("about-scope")
    checks = cell("checks")
    audited_events = cell("events")

    def findings(self, severity: Literal["blocking", "warning", "note"]) -> Group:
        """The findings of one severity under their heading, or nothing if there are none."""
        heading, listed = self.heading(severity), self._cells.shown(severity)
        return Group([heading, self._cells.shown(f"about-{severity}"), listed] if listed else [])


class SanctionsReport(NotebookReport, Headed):
    """Cards and suspensions on `as_of`, or the championship's last day: `sanctions.ipynb`."""

    _HEADINGS = headings("counts", "suspensions", "method")

    def __init__(
        self,
        archive: Archive,
        championship: str | None = None,
        *,
        lang: str = "en",
        as_of: Day = None,
    ) -> None:
        super().__init__(
            "sanctions", archive=archive, championship=championship, lang=lang, as_of=as_of
        )

    title = cell("title")
    discretion = cell("discretion")
    key_figures = cell("key-figures")
    counts = cell("counts")
    suspensions = cell("suspensions")
    method = cell("method")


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
