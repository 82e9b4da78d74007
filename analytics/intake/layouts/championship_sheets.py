"""The sheets of one championship, each read as the table that its name says."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import polars as pl

from analytics.errors import InputError
from analytics.facts import championship, register
from analytics.facts.championship import CHAMPIONSHIP, EVENTS, PLACES, RESULTS
from analytics.facts.document import tables_of
from analytics.facts.spellings import table_name
from analytics.facts.table import FactTable
from analytics.intake.context import Intake
from analytics.intake.formats.files import is_folder, is_table_file, listing, shown
from analytics.intake.layouts.forms import FINAL_TABLE, MIS_TORNEOS, RESULT_LAYOUTS, SheetLayout
from analytics.intake.layouts.headers import find_header
from analytics.intake.layouts.programme import Programme
from analytics.intake.layouts.results import joined, with_round
from analytics.intake.layouts.roster import Roster
from analytics.intake.layouts.rows import read_rows
from analytics.intake.layouts.seats import seats_of
from analytics.intake.layouts.sheet_names import RULES_SHEET, Part, report_unused
from analytics.intake.layouts.tables import headed, named_for, once_each, read_parts, refuse_absent
from analytics.language import _, current_language
from analytics.rulebook.classification import ClassificationRules
from analytics.rulebook.overlay import Overlay, read_overlay

OWN_TABLES = tuple(t for t in tables_of(championship.KIND) if t is not championship.PLAYED_UNDER)
REGISTER_TABLES = tuple(t for t in register.TABLES if t is not register.MERGES)
TABLES = (*OWN_TABLES, *REGISTER_TABLES)
RULES_FILE = f"{RULES_SHEET}.toml"


def is_championship(parts: Sequence[Part]) -> bool:
    return {CHAMPIONSHIP, EVENTS} <= {part.table for part in parts}


@dataclass(eq=False)
class Sheets:
    """Hands out each table's rows, and remembers which sheets are left over."""

    path: Path
    parts: Sequence[Part]
    intake: Intake
    is_lone: bool = False  # only results, for a championship that is stored
    used: set[Part] = field(default_factory=set)

    def rows(self, table: FactTable, layout: SheetLayout) -> list[pl.DataFrame]:
        """The rows of a table that is the same for every event."""
        found = read_parts(self._taken(named_for(table, self.parts)), [layout], self.intake)
        return [rows for _part, rows in once_each(found, self.intake)]

    def every_sheet(self, table: FactTable, layout: SheetLayout) -> list[pl.DataFrame]:
        """The rows of a table that may be spread over sheets, such as one for each year."""
        parts = self._taken([part for part in self.parts if part.table is table])
        return [rows for _part, rows in read_parts(parts, [layout], self.intake) if rows.height]

    def event_rows(
        self, table: FactTable, layout: SheetLayout, programme: Programme
    ) -> list[pl.DataFrame]:
        """The rows of a table that may have a sheet for each event."""
        found = read_parts(self._taken(self._of(table, programme)), [layout], self.intake)
        return [
            programme.placed(rows, part, self.intake)
            for part, rows in once_each(found, self.intake, programme.names)
        ]

    def seats(self, programme: Programme, roster: Roster) -> pl.DataFrame:
        parts = self._taken(self._of(RESULTS, programme))
        found = list(headed(parts, RESULT_LAYOUTS, self.intake))
        frames, stand_ins = (
            [],
            roster.rows.filter("stand_in").select("athlete", "name").unpivot()["value"],
        )
        for part, header in found:
            rows = read_rows(part.sheet, header, self.intake)
            self._check_championship(rows, programme)
            if header.layout is MIS_TORNEOS:
                rows = _without_tournament(rows, programme)
            rows = with_round(rows, part, among_others=len(found) > 1)
            frames.append(
                seats_of(
                    programme.placed(rows, part, self.intake),
                    header.layout,
                    self.intake,
                    set(stand_ins),
                )
            )
        seats = joined(frames)
        if len(frames) > 1:
            _refuse_logs_in_parts(seats, self.intake)
        return seats

    def _check_championship(self, rows: pl.DataFrame, programme: Programme) -> None:
        """A score sheet says which championship it was made for."""
        if "championship" in rows and programme.ids:
            own = pl.col("championship").eq(programme.events["championship"][0])
            report = self.intake.refuse_clashes if self.is_lone else self.intake.warn_clashes
            fault = _("These results are of the championship '{championship}', which is another.")
            report(
                rows.filter(~own), ["championship"], fault, _("Check that it is the right file.")
            )

    def require(self, table: FactTable) -> None:
        """Refuses the lack of a table, or of rows in it, unless a problem explains it already."""
        files = [part.sheet.file for part in self.parts if part.table is table]
        if any(problem.file in files for problem in self.intake.problems):
            return
        if files:
            self.intake.refuse(
                _(
                    "The table '{table}' has no rows.",
                    table=table_name(table.name, current_language()),
                ),
                _("Fill it in."),
                files[0],
            )
        else:
            refuse_absent(table, self.path, self.intake)

    def report_leftovers(self) -> None:
        absent = [table for table in TABLES if all(part.table is not table for part in self.parts)]
        for part in self.parts:
            if part not in self.used:
                report_unused(part, absent, self.intake)
        if is_folder(self.path):
            self._report_unread_folders()

    def _report_unread_folders(self) -> None:
        opened = {Path(part.sheet.source.file).parent for part in self.parts}
        for folder in filter(is_folder, listing(self.path, self.intake)):
            if folder not in opened and any(map(is_table_file, listing(folder, Intake()))):
                cure = _(
                    "If its files belong to this championship, move them up beside the others."
                )
                self.intake.warn(_("This folder is not read."), cure, shown(folder))

    def _taken(self, parts: list[Part]) -> list[Part]:
        self.used.update(parts)
        return parts

    def _of(self, table: FactTable, programme: Programme) -> list[Part]:
        named = named_for(table, self.parts)
        return [
            part
            for part in self.parts
            if part in named
            or (part.table is table and (table is RESULTS or part.event_among(programme.names)))
            or (part.table is None and self._by_header(part, programme) is table)
        ]

    def _by_header(self, part: Part, programme: Programme) -> FactTable | None:
        """What a sheet holds that is named only for a round or an event."""
        if not (part.round or part.event_among(programme.names)):
            return None
        header = find_header(part.sheet, (*RESULT_LAYOUTS, FINAL_TABLE), self.intake.saved_headers)
        if header and header.layout is FINAL_TABLE:
            return PLACES if not (header.missing or part.round) else None
        return RESULTS if part.round or (header and len(header.columns) > 2) else None


def _without_tournament(rows: pl.DataFrame, programme: Programme) -> pl.DataFrame:
    """The program's own number for a tournament is no event's id."""
    if "event" in rows and rows["event"].n_unique() == 1 and rows["event"][0] not in programme.ids:
        return rows.drop("event")
    return rows


def _refuse_logs_in_parts(seats: pl.DataFrame, intake: Intake) -> None:
    """With no rounds, nothing would show that two files hold the same matches."""
    logs = seats.filter(pl.col("round").is_null()).unique(
        ["event", "file"], keep="first", maintain_order=True
    )
    intake.refuse_clashes(
        logs.filter(pl.len().over("event") > 1),
        ["event"],
        _("The event '{event}' has results with no round in more than one place."),
        _("Add a column 'round', or name each file or sheet like 'Round 1'."),
    )


def rules_beside(path: Path, parts: Sequence[Part], intake: Intake) -> ClassificationRules | None:
    try:
        overlay = _overlay(path, parts, intake)
    except InputError as error:
        intake.problems += error.problems
        return None
    if overlay is None:
        return None
    if problems := list(overlay.problems()):
        intake.problems += problems
        return None
    return ClassificationRules.model_validate(overlay.sections.get("classification", {}))


def _overlay(path: Path, parts: Sequence[Part], intake: Intake) -> Overlay | None:
    if is_folder(path) and (path / RULES_FILE).is_file():
        return read_overlay(path / RULES_FILE)
    sheet = next((part.sheet for part in parts if part.sheet.tab == RULES_SHEET), None)
    if sheet is None or sheet.cells.is_empty():
        return None
    lines = {line: first or "" for line, first, *_rest in sheet.cells.rows()}
    text = "\n".join(lines.get(line, "") for line in range(1, max(lines) + 1))
    try:
        return Overlay(sheet.file, tomllib.loads(text), text=text)
    except (ValueError, RecursionError) as error:
        cure = _("Keep one `key = value` a row, or remove the sheet to use the rules in force.")
        intake.refuse(_("These rules cannot be read: {reason}.", reason=error), cure, sheet.file)
        return None
