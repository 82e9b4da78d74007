"""What referees and committees record in the sample, each with all that the rules attach to it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from analytics.facts.championship import ENTRIES
from analytics.facts.committee import (
    APPEALS,
    CARDS,
    PROTESTS,
    SUBSTITUTIONS,
    SUSPENSIONS,
    WITHDRAWALS,
)
from analytics.facts.table import FactTable
from analytics.sample.idf.entering import candidates
from analytics.sample.idf.plan import EventPlan
from analytics.sample.idf.records import Records, Row

Sheet = list[Row]  # the results of one table


@dataclass
class Happenings:
    """Each public method is one `Happening`, at a table of its own among `sheets`."""

    records: Records
    event: EventPlan
    round: int
    sheets: list[Sheet]
    members: dict[str, list[str]]  # the athletes of each unit

    def no_show(self) -> None:
        for athlete in self._forfeit("absent"):
            self._card(athlete, "yellow", "67")

    def no_show_without_card(self) -> None:
        self.records.carded.update(self._forfeit("absent"))

    def penalty(self) -> None:
        sheet, seat = self._seat()
        if self.event.unit_size == 2:
            # Taken from the losers, it cannot bring the two pairs level.
            seat = min(sheet, key=lambda row: row["points"])
        seat["penalty"] = self.event.goal // 5
        self._card(self.members[seat["entrant"]][0], "yellow", self.records.pick(["68", "70"]))

    def second_yellow(self) -> None:
        (athlete,) = self._forfeit("red", carded=True)
        self._card(athlete, "yellow", "68")
        self._card(athlete, "red", "66", by_accumulation=True)

    def warning(self) -> None:
        self._card(self.members[self._seat()[1]["entrant"]][0], "warning", "70")

    def red_revoked(self) -> None:
        (athlete,) = self._forfeit("red")
        self._card(athlete, "red", "69")
        self._appeal(athlete, "red", decision="revoked", forfeit="stands")

    def expulsion(self) -> None:
        (athlete,) = self._forfeit("red")
        self._card(athlete, "black", "66")
        self._appeal(athlete, "black", decision="confirmed")
        start = self.records.plan.end + timedelta(1)
        end = start.replace(year=start.year + 2) - timedelta(1)
        self.records.add(SUSPENSIONS, athlete=athlete, start=start, end=end)

    def sheet_error(self) -> None:
        self._seat()[1]["incident"] = "sheet_error"

    def protest(self) -> None:
        _, seat = self._seat()
        federation = self.records.people[self.members[seat["entrant"]][0]].federation
        day = self.records.day(self.event)
        about = {"round": self.round, "table": seat["table"], "federation": federation}
        self._add(PROTESTS, **about, lodged=day, decided=day, decision="rejected")

    def substitute(self) -> None:
        entered = {row["athlete"] for row in self.records.of(ENTRIES, self.event)}
        leaving = self.members[self._seat()[1]["entrant"]][0]
        federation = self.records.people[leaving].federation
        arriving = next(
            person.athlete
            for person in candidates(self.records, self.event)
            if person.federation == federation and person.athlete not in entered
        )
        self._add(SUBSTITUTIONS, athlete=leaving, substitute=arriving, from_round=self.round + 1)

    def withdrawal(self) -> None:
        self._add(WITHDRAWALS, entrant=self._seat()[1]["entrant"], from_round=self.round + 1)

    def _seat(self, *, carded: bool = False) -> tuple[Sheet, Row]:
        """A seat with a card this year, or else one at a table where nobody has any."""

        def has_card(seat: Row) -> bool:
            return not self.records.carded.isdisjoint(self.members[seat["entrant"]])

        options = [sheet for sheet in self.sheets if any(map(has_card, sheet)) == carded]
        sheet = self.records.pick(options)
        self.sheets.remove(sheet)
        return sheet, self.records.pick([seat for seat in sheet if has_card(seat) == carded])

    def _forfeit(self, incident: str, *, carded: bool = False) -> Sequence[str]:
        sheet, seat = self._seat(carded=carded)
        seat["incident"] = incident
        for row in sheet:
            row["points"] = None
        return self.members[seat["entrant"]]

    def _card(self, athlete: str, card: str, article: str, **more: bool) -> None:
        if card != "warning":
            self.records.carded.add(athlete)
        about = {"round": self.round, "athlete": athlete, "date": self.records.day(self.event)}
        self._add(CARDS, **about, card=card, article=article, **more)

    def _appeal(self, athlete: str, sanction: str, **outcome: str) -> None:
        end = self.records.plan.end
        dates = {"lodged": end + timedelta(3), "decided": end + timedelta(14)}
        self._add(APPEALS, round=self.round, athlete=athlete, sanction=sanction, **dates, **outcome)

    def _add(self, table: FactTable, /, **row: Any) -> None:
        self.records.add(table, event=self.event.event, **row)
