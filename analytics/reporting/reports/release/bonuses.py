"""The participation bonuses that a championship gave (Art. 45)."""

from functools import cached_property

import polars as pl

from analytics.reporting.exhibits import Column, Group, Paragraph, Table, Title
from analytics.reporting.reports.championship import ChampionshipReport
from analytics.reporting.reports.columns import ATHLETE, FEDERATION, NAMED_FEDERATION, points_column
from analytics.reporting.reports.headings import Headed
from analytics.reporting.reports.sentences import summary
from analytics.reporting.tables import table


class BonusReport(ChampionshipReport, Headed):
    """The participation bonus, by federation and by athlete."""

    _SECTION = "bonus_page"

    @cached_property
    def _bonuses(self) -> pl.DataFrame:
        return self._archive.bonuses(self._championship).filter(pl.col("bonus") > 0)

    @cached_property
    def _federations(self) -> pl.DataFrame:
        athletes = self._bonuses.group_by("federation").len("athletes")
        totals = self._view.federations.drop("athletes")
        return totals.join(athletes, on="federation").sort(
            "bonus", "federation", descending=[True, False]
        )

    def title(self) -> Title:
        return self._view.titled(self._say("bonus_page.title"))

    def notices(self) -> Group:
        notices = self._archive.federations_notices(self._championship)
        return self._view.notes(one for one in notices if one.code != "medal_without_federation")

    def summary(self) -> Paragraph | None:
        say, rules = self._say, self._archive.rulebook.ranking
        if not rules.participation_bonus:
            return summary(say("bonus_page.none_in_rules"))
        rule = say(f"bonus_page.per_{rules.bonus_per}", count=rules.participation_bonus)
        if self._bonuses.is_empty():
            return summary(rule, say("bonus_page.nobody"))
        total = self._federations["bonus"].sum()
        share = say.percent(float(total) / float(self._federations["points"].sum()))
        count = self._bonuses.height
        return summary(rule, say("bonus_page.total", count=count, total=total, share=share))

    def by_federation(self) -> Table | None:
        rows = self._federations
        columns = [
            NAMED_FEDERATION,
            Column("athletes", meaning=self._say("bonus_page.athletes_meaning")),
            points_column(rows, "bonus", strong=True, bar=True),
            Column("bonus_share", style="percent"),
        ]
        return table(rows, columns, self._say) if rows.height else None

    def by_athlete(self) -> Table | None:
        rows, say = self._bonuses, self._say
        columns = [ATHLETE, FEDERATION, Column("events"), points_column(rows, "bonus", strong=True)]
        if rows.is_empty():
            return None
        note = say("bonus_page.note")
        return table(rows, columns, say, note=note, data="bonuses", bulletin=False)
