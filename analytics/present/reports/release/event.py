"""One event's page: its podium, its table, its close places and its rounds."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import polars as pl

from analytics.errors import UnknownNameError
from analytics.present.exhibits import (
    Bullets,
    Details,
    Figure,
    Group,
    Item,
    Link,
    Medallist,
    Note,
    Paragraph,
    Podium,
    Table,
    Title,
)
from analytics.present.reports.release import event_tables
from analytics.present.reports.release.championship import ChampionshipReport, summary
from analytics.present.reports.release.charts import progress_chart

PODIUM = 3
CLOSE_PLACES_TOLD = 5


@dataclass(frozen=True)
class EventReport:
    report: ChampionshipReport
    event: str

    @cached_property
    def about(self) -> dict[str, Any]:
        if self.event not in self.report.events:
            raise UnknownNameError("event", self.event, self.report.events)
        return self.report.events[self.event]

    @property
    def _key(self) -> tuple[str, str]:
        return self.report.championship, self.event

    @cached_property
    def standings(self) -> pl.DataFrame:
        return self.report.archive.standings(*self._key)

    @cached_property
    def matches(self) -> pl.DataFrame:
        return self.report.archive.matches(*self._key)

    @property
    def matches_played(self) -> int:
        return self.matches.filter(pl.col("result").is_in(["won", "lost"]))["match"].n_unique()

    @cached_property
    def _close(self) -> pl.DataFrame:
        close = self.report.archive.close_places(*self._key)
        return close if self._under_way else close.clear()

    @cached_property
    def _progress(self) -> pl.DataFrame:
        return self.report.archive.progress(*self._key)

    @property
    def _under_way(self) -> bool:
        return bool(self.standings["took_part"].any())

    def title(self) -> Title:
        return self.report.titled(self.report.event_titles[self.event], self.outline())

    def outline(self) -> str:
        """The size and format of the event, in a line."""
        say, about = self.report.say, self.about
        field = max(about["entrants"], about["field_size"] or 0)
        parts = [say(f"event_page.field.{about['modality']}", count=field)]
        if self._progress.height:
            rounds = max(about["rounds"] or 0, about["rounds_played"])
            parts.append(say("event_page.rounds", count=rounds))
        if self.matches.height:
            parts.append(say("event_page.goal", goal=about["goal"]))
        return " · ".join(parts)

    def notices(self) -> Group:
        """What kind of table this is, where it is not simply the final one from the matches."""
        say, about = self.report.say, self.about
        notes = []
        if not about["finished"]:
            notes.append(Note(" ".join(self._what_is_missing()), "warning"))
        if about["by_places"]:
            kind = "places_decide" if self.matches.height else "places_only"
            notes.append(Note(say(f"event_page.{kind}")))
        if (about["field_size"] or 0) > about["entrants"]:
            notes.append(Note(say("event_page.top_only", **about)))
        return Group(notes)

    def _what_is_missing(self) -> list[str]:
        say, about = self.report.say, self.about
        sentences = [say("event_page.unfinished")]
        if about["rounds_played"] < (about["rounds"] or 0):
            sentences.append(say("event_page.rounds_so_far", **about))
        if about["pending_tables"]:
            sentences.append(say("event_page.pending", count=about["pending_tables"]))
        return sentences

    def podium(self, *, titled: bool = False) -> Podium | None:
        """An unfinished event has none. The bulletin has it once, on its front page."""
        top = self.standings.filter("took_part", pl.col("place") <= PODIUM).to_dicts()
        if not top or not self.about["finished"]:
            return None
        medallists = [self._medallist(row) for row in top]
        if not titled:
            return Podium(medallists, bulletin=False)
        title = self.report.event_titles[self.event]
        return Podium(medallists, title, link=Link("event", self.event))

    def _medallist(self, row: dict[str, Any]) -> Medallist:
        members = self.report.participants.filter(event=self.event, entrant=row["entrant"])
        is_team = self.about["modality"] == "teams"
        athletes = [
            Item(one["name"], Link("athlete", one["athlete"])) for one in members.to_dicts()
        ]
        known = row["won"] is not None and row["lost"] is not None
        record = self.report.say("event_page.record", **row) if known else ""
        codes = (row["federation"] or "").split(" / ")
        federations = " / ".join(map(self.report.federation_name, codes))
        if is_team and row["members"]:
            federations += f": {row['members']}"
        return Medallist(
            row["place"], row["name"], federations, record, () if is_team else athletes
        )

    def summary(self) -> Paragraph | None:
        report, first = self.report, self.standings.filter("took_part", place=1)
        if not self.about["finished"]:
            return summary(report.leaders("event_page.leader", first, "name"))
        if first.height != 1 or not first["played"].item():
            return summary(report.leaders("event_page.winner", first, "name"))
        winner = first.row(0, named=True)
        return summary(report.say("event_page.winner_games", **winner), self._lead_of(winner))

    def _lead_of(self, winner: dict[str, Any]) -> str:
        say, criterion = self.report.say, winner["decided_by"]
        if criterion is None:
            return ""
        second = self.standings.row(1, named=True)
        margin = abs(winner[criterion] - second[criterion])
        if winner["entrant"] in self._close["entrant"]:
            words = {"criterion": say(f"criterion.{criterion}"), "margin": margin}
            return say("event_page.runner_up.close", name=second["name"], **words)
        told = say("event_page.runner_up.won", name=second["name"], count=margin)
        return told if criterion == "won" else ""

    def table(self) -> Table:
        return event_tables.classification(self.report, self.event, self._close, self.matches)

    def close_places(self) -> Group | None:
        """How many each tie-break decided, the highest of them in words, and all in a table."""
        if self._close.is_empty():
            return None
        say, names = self.report.say, dict(self.standings.select("entrant", "name").iter_rows())
        rows = self._close.with_columns(
            name=pl.col("entrant").replace(names), next_name=pl.col("next_entrant").replace(names)
        )
        told = [
            Item(
                say("event_page.close_place", **row),
                detail=say(
                    "event_page.shared" if row["margin"] is None else "event_page.ahead",
                    criterion=say(f"criterion.{row['decided_by']}"),
                    **row,
                ),
            )
            for row in rows.head(CLOSE_PLACES_TOLD).to_dicts()
        ]
        every = Details(say("event_page.every_close"), [event_tables.close_places(say, rows)])
        more = [every] if rows.height > len(told) else []
        return Group([Paragraph(self._tie_breaks()), Bullets(told), *more])

    def _tie_breaks(self) -> str:
        say, uses = self.report.say, Counter(self._close["decided_by"])
        first, *others = self.report.archive.classification_rules(self._key[0]).criteria
        decided = [
            say("event_page.tie_break_uses", criterion=say(f"criterion.{name}"), count=uses[name])
            for name in others
            if uses[name]
        ]
        sentences = [
            decided and say("event_page.tie_breaks", first=say(f"criterion.{first}"), uses=decided),
            uses["level"] and say("event_page.ties_left", count=uses["level"]),
        ]
        return " ".join(str(sentence) for sentence in sentences if sentence)

    def progress_chart(self) -> Figure | None:
        top = self.standings.filter("took_part", pl.col("place") <= PODIUM).head(PODIUM + 2)
        paths = self._progress.drop_nulls("place").join(
            top.select("entrant", "name", final="place"), on="entrant", maintain_order="right_left"
        )
        return progress_chart(paths, self.report.say) if paths["round"].n_unique() > 1 else None

    def progress_table(self) -> Details | None:
        if self._progress["round"].n_unique() < 2:
            return None
        tables = event_tables.progress(self.report, self.standings, self._progress)
        return Details(self.report.say("event_page.every_round"), [tables])
