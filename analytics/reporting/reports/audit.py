"""The audit, for the technical committee. It never enters a release."""

from typing import Literal

import polars as pl

from analytics.archive.archive import Archive
from analytics.archive.pinned import Day
from analytics.reporting.exhibits import Column, Group, Note, Paragraph, Table, Title
from analytics.reporting.findings import finality_sentence, verdict, worded
from analytics.reporting.reports.championship import ChampionshipReport
from analytics.reporting.reports.headings import Headed
from analytics.reporting.tables import table
from analytics.rules.audit.codes import BLOCKING


class AuditReport(ChampionshipReport, Headed):
    """A championship's findings. Appeals are judged on the day `as_of`, by default today."""

    _SECTION = "audit"

    def __init__(
        self,
        archive: Archive,
        championship: str | None = None,
        *,
        lang: str = "en",
        as_of: Day = None,
    ) -> None:
        super().__init__(archive, championship, lang=lang)
        self._findings = worded(archive.audit(self._championship, as_of=as_of), self._say)
        self._finality = archive.finality(self._championship, as_of=as_of)

    def title(self) -> Title:
        say = self._say
        return Title(say("audit.title"), self._view.name, kicker=say("audit.kicker"))

    def verdict(self) -> Note:
        blocked = BLOCKING in self._findings["severity"]
        return Note(verdict(self._findings, self._say), "warning" if blocked else "info")

    def finality(self) -> Paragraph:
        return Paragraph(finality_sentence(self._finality, self._say))

    def findings(self, severity: Literal["blocking", "warning", "note"]) -> Group:
        """The findings of one severity under their heading, or nothing if there are none."""
        rows = self._findings.filter(severity=severity)
        if rows.is_empty():
            return Group()
        articles = [self._say("basis.article", article=article) for article in rows["article"]]
        rows = rows.with_columns(article=pl.Series(articles))
        columns = [
            Column("where", under="article"),
            Column("finding", under="rows"),
            Column("cure"),
        ]
        about = Paragraph(self._say(f"audit.about.{severity}"))
        listed = table(rows, columns, self._say, data=f"audit-{severity}", keep=["code"])
        return Group([self.heading(severity), about, listed])

    def scope(self) -> Paragraph:
        return Paragraph(self._say("audit.scope.intro"))

    def audited_events(self) -> Table:
        counts = self._findings.group_by("event").len("findings")
        events = (
            self._archive.events(self._championship)
            .join(counts, on="event", how="left", maintain_order="left")
            .with_columns(
                pl.col("findings").fill_null(0),
                title=pl.col("event").replace(self._view.event_titles),
                source=pl.when("by_places").then(pl.lit("places")).otherwise(pl.lit("results")),
            )
        )
        say = self._say
        columns = [
            Column("event", under="title"),
            Column("source", say("audit.decided_by"), words="audit.by", wide=True),
            *(Column(name, say(f"audit.{name}")) for name in ("entrants", "rounds_played")),
            Column("findings", say("audit.findings"), strong=True),
        ]
        return table(events, columns, say)
