"""The sheet for the playing hall's wall (Art. 34): the table after a round, and the next seats."""

from functools import cached_property

import polars as pl

from analytics.archive.archive import Archive
from analytics.errors import DominorankError
from analytics.reporting.exhibits import Column, Note, Table, Title
from analytics.reporting.reports.championship import ChampionshipReport
from analytics.reporting.reports.release.event import EventView
from analytics.reporting.tables import table


class WallSheetReport(ChampionshipReport):
    """`event` defaults to the first one under way, and `round` to its last with any result."""

    def __init__(
        self,
        archive: Archive,
        championship: str | None = None,
        *,
        lang: str = "en",
        event: str | None = None,
        round: int | None = None,
    ) -> None:
        super().__init__(archive, championship, lang=lang)
        under_way = [
            id for id, e in self._view.events.items() if e["entrants"] and not e["finished"]
        ]
        self._event = [*under_way, *self._view.events][0] if event is None else str(event)
        self._matches = EventView(self._view, self._event).matches
        scored = self._matches.filter(pl.col("result").is_in(["pending", "bye"]).not_())
        last = max(scored["round"].drop_nulls(), default=0)
        if round is not None and str(round) not in map(str, range(last + 1)):
            raise DominorankError(
                f"{self._championship}/{self._event} has no results for round {round}."
                + (f" Choose a round from 1 to {last}." if last else " Leave the round out.")
            )
        self._round: int = last if round is None else int(round)

    @cached_property
    def _next_seats(self) -> pl.DataFrame:
        return self._matches.filter(round=self._round + 1)

    def title(self) -> Title:
        planned, say = self._view.events[self._event]["rounds"], self._say
        if self._round:
            key = "after_round_of" if planned else "after_round"
            subtitle = say(f"wall.{key}", round=self._round, rounds=planned)
        else:
            subtitle = say("wall.before_play") if self._next_seats.height else ""
        # The title heads every printed page, so it names the round.
        name = self._view.event_titles[self._event]
        title = say("wall.title", event=name, round=self._round) if self._round else name
        return self._view.titled(title, subtitle)

    def notices(self) -> Note | None:
        pending = self._matches.filter(pl.col("round") <= self._round, result="pending")
        if count := pending["match"].n_unique():
            return Note(self._say("event_page.pending", count=count), "warning")
        return None

    def standings(self) -> Table | None:
        if not self._round and self._next_seats.height:
            return None
        say = self._say
        rows = self._archive.standings(self._championship, self._event, round=self._round or None)
        seat = pl.col("table").cast(pl.String)
        seats = self._next_seats.group_by("entrant").agg(
            next_table=pl.when(result="bye")
            .then(pl.lit(say("match_result.bye")))
            .otherwise(seat)
            .unique(maintain_order=True)
            .str.join(", ")
        )
        rows = rows.join(seats, on="entrant", how="left", maintain_order="left")
        # Short headings leave the room to large type.
        figures = [
            Column("federation", say("short.federation")),
            Column("won", say("short.won"), strong=True),
            Column("effectiveness", say("short.effectiveness"), style="signed"),
            Column("points_for", say("short.points_for"), wide=True),
        ]
        columns = [
            Column("place", say("short.place"), missing=say("event_page.unplaced")),
            Column("name"),
            *([Column("next_table", strong=True)] if seats.height else []),
            *(column for column in figures if rows[column.name].count()),
        ]
        empty = say("event_page.no_results")
        return table(rows, columns, say, empty=empty, data="standings", keep=["entrant"])

    def tables(self) -> Table | None:
        """Who sits where in the next round. It shows no score, even if the round is over."""
        say, seats = self._say, self._next_seats
        if seats.is_empty():
            return None
        is_bye, players = pl.col("result") == "bye", pl.col("players")
        rows = (
            seats.group_by("match", maintain_order=True)
            .agg(
                table=pl.col("table").filter(~is_bye).first(),
                side_a=players.filter(is_bye | (pl.col("side") == "a")).str.join(" / "),
                side_b=players.filter(~is_bye, pl.col("side") == "b").str.join(" / "),
                is_bye=is_bye.any(),
            )
            .with_columns(
                side_b=pl.when("is_bye").then(pl.lit(say("match_result.bye"))).otherwise("side_b")
            )
            .sort("is_bye", "table", "match")
        )
        columns = [Column("table", strong=True, missing="–"), Column("side_a"), Column("side_b")]
        title = say("wall.tables", round=self._round + 1)
        return table(rows, columns, say, title=title, data="tables")
