"""One event's page: its podium, its table, its close places and its rounds."""

from collections import Counter
from functools import cached_property
from typing import Any

import polars as pl

from analytics.analysis.federations.medals import PODIUM
from analytics.reporting.exhibits import (
    Bullets,
    Details,
    Figure,
    Group,
    Item,
    Note,
    Paragraph,
    Podium,
    Table,
    Title,
)
from analytics.reporting.reports.headings import Headed
from analytics.reporting.reports.release import event_tables
from analytics.reporting.reports.release.charts import progress_chart
from analytics.reporting.reports.release.event import EventView
from analytics.reporting.reports.sentences import leaders, summary

CLOSE_PLACES_TOLD = 5


class EventPage(Headed):
    """The page of one event."""

    _SECTION = "event_page"

    def __init__(self, event: EventView) -> None:
        self._event, self._view, self._say = event, event.view, event.view.say

    @cached_property
    def _close(self) -> pl.DataFrame:
        close = self._view.archive.close_places(*self._event.key)
        return close if self._event.standings["took_part"].any() else close.clear()

    def title(self) -> Title:
        return self._view.titled(self._view.event_titles[self._event.id], self._event.outline())

    def notices(self) -> Group:
        """What kind of table this is, where it is not simply the final one from the matches."""
        say, about = self._say, self._event.about
        notes = []
        if not about["finished"]:
            notes.append(Note(" ".join(self._what_is_missing()), "warning"))
        if about["by_places"]:
            kind = "places_decide" if self._event.matches.height else "places_only"
            notes.append(Note(say(f"event_page.{kind}")))
        if (about["field_size"] or 0) > about["entrants"]:
            notes.append(Note(say("event_page.top_only", **about)))
        return Group(notes)

    def _what_is_missing(self) -> list[str]:
        say, about = self._say, self._event.about
        sentences = [say("event_page.unfinished")]
        if about["rounds_played"] < (about["rounds"] or 0):
            sentences.append(say("event_page.rounds_so_far", **about))
        if about["pending_tables"]:
            sentences.append(say("event_page.pending", count=about["pending_tables"]))
        return sentences

    def podium(self) -> Podium | None:
        """An unfinished event has none."""
        return self._event.podium()

    def summary(self) -> Paragraph | None:
        view, first = self._view, self._event.standings.filter("took_part", place=1)
        if not self._event.about["finished"]:
            return summary(leaders(view.say, "event_page.leader", first, "name"))
        if first.height != 1 or not first["played"].item():
            return summary(leaders(view.say, "event_page.winner", first, "name"))
        winner = first.row(0, named=True)
        return summary(view.say("event_page.winner_games", **winner), self._lead_of(winner))

    def _lead_of(self, winner: dict[str, Any]) -> str:
        say, criterion = self._say, winner["decided_by"]
        if criterion is None:
            return ""
        second = self._event.standings.row(1, named=True)
        margin = abs(winner[criterion] - second[criterion])
        if winner["entrant"] in self._close["entrant"]:
            words = {"criterion": say(f"criterion.{criterion}"), "margin": margin}
            return say("event_page.runner_up.close", name=second["name"], **words)
        told = say("event_page.runner_up.won", name=second["name"], count=margin)
        return told if criterion == "won" else ""

    def table(self) -> Table:
        return event_tables.classification(
            self._view, self._event.id, self._close, self._event.matches
        )

    def close_places(self) -> Group | None:
        """How many each tie-break decided, the highest of them in words, and all in a table."""
        if self._close.is_empty():
            return None
        say, names = self._say, dict(self._event.standings.select("entrant", "name").iter_rows())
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
        say, uses = self._say, Counter(self._close["decided_by"])
        first, *others = self._view.archive.classification_rules(self._view.championship).criteria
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
        top = self._event.standings.filter("took_part", pl.col("place") <= PODIUM).head(PODIUM + 2)
        paths = self._event.progress.drop_nulls("place").join(
            top.select("entrant", "name", final="place"), on="entrant", maintain_order="right_left"
        )
        return progress_chart(paths, self._say) if paths["round"].n_unique() > 1 else None

    def progress_table(self) -> Details | None:
        if self._event.progress["round"].n_unique() < 2:
            return None
        tables = event_tables.progress(self._view, self._event.standings, self._event.progress)
        return Details(self._say("event_page.every_round"), [tables])
