"""The athletes' own page, which leads to a page for each."""

import polars as pl

from analytics.archive.archive import Archive
from analytics.archive.pinned import Day
from analytics.reporting.exhibits import Column, Group, Paragraph, Title
from analytics.reporting.reports.athlete.page import AthletePage
from analytics.reporting.reports.athlete.records import AthleteRecords
from analytics.reporting.reports.columns import ATHLETE, FEDERATION
from analytics.reporting.tables import table


class AthleteReport:
    """The ranked athletes, with a page for each.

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
        self._records = AthleteRecords(archive, championship, lang, as_of, committee)
        self._athlete = athlete

    def subjects(self) -> list[str]:
        """The athletes' ids, best first."""
        return self._records.subjects(self._athlete)

    def page(self, athlete: str) -> AthletePage:
        return AthletePage(self._records, athlete)

    def overview(self) -> Group:
        records, say = self._records, self._records.say
        rows = records.totals.filter(pl.col("athlete").is_in(self.subjects()))
        wide = (Column(name, wide=True) for name in ("played", "effectiveness", "points_for"))
        directory = table(
            rows.sort("federation", "name", "athlete"),
            [ATHLETE, FEDERATION, Column("events"), Column("won"), Column("lost"), *wide],
            say,
            title=say("record.careers"),
            empty=say("record.nothing"),
            data="athletes",
            keep=["points_against"],
        )
        title = Title(say("record.all"), say("record.as_of", date=records.as_of))
        return Group([title, Paragraph(say("record.all_text")), directory])
