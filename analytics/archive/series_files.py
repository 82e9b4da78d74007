"""The Challenge Series' files: auditing them, settling a game by its log, and exporting."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from analytics.archive.series import Series
from analytics.challenge.audit import findings_frame
from analytics.challenge.badges import badge_ledger
from analytics.challenge.replay import ScoredLog, compared
from analytics.challenge.season import weeks_of
from analytics.challenge.week import SeriesRoster, Week
from analytics.errors import DominorankError, Problem
from analytics.facts.challenge import GIFTS, PLAYS, RESULTS, SERIES_TABLES, WEEK_KIND, WEEK_TABLES
from analytics.facts.document import Document, Facts
from analytics.facts.table import SOURCE, FactTable
from analytics.importing.export_files import write_tables
from analytics.importing.inheritance import carried_over
from analytics.intake.challenge.documents import is_challenge, read_challenge
from analytics.intake.challenge.log import read_log, read_recorded
from analytics.intake.context import Intake
from analytics.intake.options import ReadOptions
from analytics.language import _


@dataclass(frozen=True)
class Dispute:
    """A replayed log, and its totals beside the recorded results, if there are any."""

    replay: ScoredLog
    comparison: pl.DataFrame | None
    warnings: list[Problem]


class SeriesFiles(Series):
    """What only the command line asks of the series."""

    def audit_files(self, path: Path, options: ReadOptions) -> tuple[pl.DataFrame, list[Problem]]:
        """The findings and warnings that importing `path` would bring, unsettled ties included."""
        read, warnings = self._read(path, options)
        documents = [carried_over(d, self._facts, None) for d in read]
        facts = self._facts.with_documents(documents)
        weeks = weeks_of(facts)
        given = {document.id for document in documents if document.kind == WEEK_KIND}
        refused = badge_ledger(weeks, facts[GIFTS]).refused
        audited = [week for week in weeks if week.id in given or not given]
        return findings_frame(audited, refused), warnings

    def dispute(
        self,
        log: Path,
        options: ReadOptions,
        *,
        tiles_left: Path | None = None,
        results: Path | None = None,
        week: str | None = None,
    ) -> Dispute:
        """`log` is a play log, or a whole week's folder or workbook."""
        if results and week:
            raise DominorankError(
                _("Give the recorded scores once: --results or --week, not both.")
            )
        if is_challenge(log, options):
            if tiles_left or results or week:
                raise DominorankError(
                    _(
                        "{file}: A week brings its own results and tiles left. To give others, name"
                        " just its play log.",
                        file=log,
                    )
                )
            return self._dispute_of_week(log, options)
        intake, stored = Intake(options), self._week(week) if week else None
        rules = stored.rules if stored else self.rulebook.challenge
        recorded = read_recorded(results, intake) if results else None
        recorded = stored.facts[RESULTS] if stored else recorded
        replayed = read_log(log, tiles_left, recorded, rules, intake)
        intake.raise_problems()
        comparison = None if recorded is None else compared(replayed.totals, recorded, rules.goal)
        return Dispute(replayed, comparison, intake.warnings)

    def _dispute_of_week(self, path: Path, options: ReadOptions) -> Dispute:
        documents, warnings = self._read(path, options)
        weeks = [Week(one.facts, SeriesRoster()) for one in documents if one.kind == WEEK_KIND]
        if len(weeks) != 1 or weeks[0].facts[PLAYS].is_empty():
            raise DominorankError(
                _("{file}: Name a play log, or one week that has a table 'plays'.", file=path)
            )
        [week] = weeks
        comparison = compared(week.replay.totals, week.facts[RESULTS], week.rules.goal)
        return Dispute(week.replay, comparison, warnings)

    def _read(self, path: Path, options: ReadOptions) -> tuple[Sequence[Document], list[Problem]]:
        reading = read_challenge([path], rulebook=self.rulebook, options=options, allow_ties=True)
        if not reading.documents:
            raise DominorankError(
                _("{file}: There is no week here. A week has a table 'week'.", file=path)
            )
        return reading.documents, reading.warnings

    def write_week(self, week: str | None, out: Path) -> None:
        _write(self._week(week).facts, WEEK_TABLES, out)

    def write_roster(self, out: Path) -> None:
        if not any(self._facts[table].height for table in SERIES_TABLES):
            raise DominorankError(
                _(
                    "{store}: No members, bans or gifts are stored here."
                    " Name another store with --store.",
                    store=self._store.path,
                )
            )
        _write(self._facts, SERIES_TABLES, out)


def _write(facts: Facts, tables: tuple[FactTable, ...], out: Path) -> None:
    """Empty tables go too, so that whoever edits the files has their headers."""
    frames = {
        table.name: facts[table]
        .sort(*SOURCE, maintain_order=True)
        .select(column.name for column in table.columns)
        for table in tables
    }
    write_tables(frames, out)
