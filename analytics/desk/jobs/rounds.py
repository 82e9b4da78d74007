"""One event, round by round: its seats, its sheets and its scores."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import polars as pl

from analytics.archive.archive import Archive
from analytics.desk import files
from analytics.desk.jobs.review import Review
from analytics.errors import DominorankError
from analytics.facts.championship import RESULTS
from analytics.facts.identity import merged_ids
from analytics.importing.change import Change
from analytics.importing.importer import import_files
from analytics.language import _, current_language
from analytics.language.catalogue import Notice
from analytics.publish.progress import OnProgress, Progress
from analytics.render.score_sheet import with_names, write_score_sheet
from analytics.rules.pairing.seating import by_table
from analytics.shipped import store_path
from analytics.store.store import Store

_SEAT = ("event", "round", "table", "side", "entrant", "team")
_SCORE = ("points", "penalty", "incident")

Seat = dict[str, Any]


@dataclass(frozen=True)
class SeatedTable:
    number: int
    a: list[Seat]
    b: list[Seat]


@dataclass(frozen=True)
class StoredRound:
    """A stored round, as the store stood when it was shown."""

    archive: Archive
    championship: str
    event: str
    number: int

    @cached_property
    def seats(self) -> list[Seat]:
        """Its results as stored, with who sat in each seat and the names of its fields."""
        facts = Store(store_path()).facts(self.archive.revision)
        rows = facts[RESULTS].filter(
            championship=self.championship, event=self.event, round=self.number
        )
        players = self.archive.matches(self.championship, self.event).select(
            "match", "unit", "players", "result", classified="entrant"
        )
        places = self.archive.standings(self.championship, self.event)
        federations = places.select("federation", classified="entrant")
        return (
            rows.with_columns(unit=pl.col("entrant").replace(merged_ids(facts)))
            .join(players, on=["match", "unit"], how="left")
            .join(federations, on="classified", how="left")
            .with_columns(
                pl.col("penalty").replace(0, None),
                points_field=pl.format("points {} {}", "table", "side"),
                penalty_field=pl.format("penalty {}", "entrant"),
                incident_field=pl.format("incident {}", "entrant"),
            )
            .sort("match", "side", "entrant")
            .to_dicts()
        )

    @cached_property
    def tables(self) -> list[SeatedTable]:
        """Those with two sides, so no byes."""
        tables: dict[int, SeatedTable] = {}
        for seat in (seat for seat in self.seats if seat["table"] and seat["side"]):
            table = tables.setdefault(seat["table"], SeatedTable(seat["table"], [], []))
            getattr(table, seat["side"]).append(seat)
        return [table for table in tables.values() if table.a and table.b]

    @property
    def byes(self) -> list[str]:
        return [seat["players"] for seat in self.seats if seat["incident"] == "bye"]

    @property
    def waiting(self) -> int:
        return sum(table.a[0]["result"] == "pending" for table in self.tables)

    def fields(self) -> dict[str, str]:
        """What each field of the scores' form holds, before anything is typed."""
        return {
            seat[f"{name}_field"]: "" if seat[name] is None else str(seat[name])
            for table in self.tables
            for seat in (*table.a, *table.b)
            for name in _SCORE
        }

    def typed(self, changes: dict[str, str]) -> Review:
        """Only the tables with `changes` go in, so two people can share a round's typing."""
        values = self.fields() | changes
        rows = [
            {name: seat[name] for name in _SEAT}
            | {name: values[seat[f"{name}_field"]] for name in _SCORE}
            | {"name": seat["players"]}
            for table in self.tables
            if any(s[f"{name}_field"] in changes for s in (*table.a, *table.b) for name in _SCORE)
            for seat in (*table.a, *table.b)
        ]
        if not rows:
            raise DominorankError(_("You have not typed any new score."))
        review = self.review()
        review.folder = files.new_folder(files.RECEIVED)
        sheet = pl.DataFrame(rows, infer_schema_length=None).cast(pl.String)
        name = files.slug(_("Typed scores"))
        write_score_sheet(sheet, review.folder / f"{name}.csv")
        review.check()
        return review

    def review(self) -> Review:
        """For a sheet of this round."""

        def plan(review: Review) -> Change:
            into = f"{self.championship}/{self.event}"
            return import_files(review.files, into=into, round=self.number, **review.answers)

        return Review(plan)

    def workbook(self) -> Path:
        """With the scores that it has. Only a row for each entrant can name a team."""
        seats = pl.DataFrame(self.seats, infer_schema_length=None).rename({"players": "name"})
        sheet = seats.select(*_SEAT, *_SCORE)
        if not seats["team"].count():
            sheet = by_table(seats, seats=4 if seats["match"].unique_counts().gt(2).any() else 2)
        write_score_sheet(with_names(sheet, seats, self.championship), file := self.file(".xlsx"))
        return file

    def wall_sheet(self, progress: OnProgress) -> Path:
        """The standings and this round's seats or, once it is over, the standings after it."""
        from analytics.publish.report import write_report

        after = self.number - 1 if self.waiting else self.number
        which = {"championship": self.championship, "event": self.event, "round": after}
        out = self.file("")
        write_report("wall-sheet", out, which, lang=current_language(), progress=Progress(progress))
        return next(out.rglob("*.pdf"))

    def file(self, ending: str) -> Path:
        name = _("Round {round}", round=self.number)
        return files.new_download(name, self.event, self.championship, ending=ending)

    def pair_next(self) -> list[Notice]:
        """The seats are stored at once, so that no later correction can change printed sheets."""
        which = self.championship, self.event
        if Archive().revision != self.archive.revision:
            raise DominorankError(
                _("Something else was stored meanwhile. Look again before you pair the round.")
            )
        sheet = self.archive.score_sheet(*which)
        name = files.slug(_("Round {round}", round=self.number + 1))
        write_score_sheet(sheet, file := files.new_folder(files.RECEIVED) / f"{name}.csv")
        import_files(file, into="/".join(which))
        return self.archive.pairing_notices(*which)


class TypedScores:
    """Scores that are typed and not yet stored. They wait while the user looks at other pages."""

    def __init__(self) -> None:
        # By seating and field: what was stored, and what was typed over it.
        self._typed: dict[object, dict[str, tuple[str, str]]] = {}

    def keep(self, round: StoredRound, fields: dict[str, str]) -> None:
        stored = round.fields()
        typed = {key: (stored[key], text) for key, text in fields.items() if text != stored[key]}
        self._typed[_seating(round)] = typed

    def overruled(self, round: StoredRound) -> list[int]:
        """The tables whose typed score differs from one stored since. Call this before `of`."""
        stored, typed = round.fields(), self._typed.get(_seating(round), {})
        lost = {
            key
            for key, (before, text) in typed.items()
            if before != stored[key] and text.strip().lstrip("0") != stored[key].lstrip("0")
        }
        seats = (seat for seat in round.seats if seat["points_field"] in lost)
        return sorted({seat["table"] for seat in seats})

    def of(self, round: StoredRound) -> dict[str, str]:
        """Once a field's stored value has changed, what was typed over it is forgotten."""
        stored, typed = round.fields(), self._typed.get(_seating(round), {})
        fresh = {key: text for key, (before, text) in typed.items() if before == stored[key]}
        self.keep(round, fresh)
        return fresh


def _seating(round: StoredRound) -> object:
    return tuple(seat[name] for seat in round.seats for name in ("championship", *_SEAT))
