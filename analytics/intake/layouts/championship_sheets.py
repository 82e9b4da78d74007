"""The sheets of one championship, each read as the table that its name says."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import polars as pl

from analytics.errors import InputError
from analytics.facts import championship, register
from analytics.facts.championship import ATHLETES, CHAMPIONSHIP, ENTRIES, EVENTS, PLACES, RESULTS
from analytics.facts.committee import WITHDRAWALS
from analytics.facts.document import tables_of
from analytics.facts.spellings import table_name
from analytics.facts.table import FactTable
from analytics.intake.context import Intake
from analytics.intake.formats.files import is_folder, is_table_file, listing, shown
from analytics.intake.formats.sheet import Sheet
from analytics.intake.layouts import forms
from analytics.intake.layouts.forms import FINAL_TABLE, MIS_TORNEOS, RESULT_LAYOUTS, SheetLayout
from analytics.intake.layouts.headers import find_header
from analytics.intake.layouts.programme import Programme
from analytics.intake.layouts.roster import Roster
from analytics.intake.layouts.rows import read_rows, with_round
from analytics.intake.layouts.seats import all_seats, seats_of
from analytics.intake.layouts.sheet_names import RULES_SHEET, report_unused
from analytics.intake.layouts.tables import (
    named_for,
    read_each,
    read_once_each,
    refuse_absent,
    whole_headers,
)
from analytics.language import _, current_language
from analytics.rulebook.classification import ClassificationRules
from analytics.rulebook.overlay import Overlay, read_overlay

OWN_TABLES = tuple(t for t in tables_of(championship.KIND) if t is not championship.PLAYED_UNDER)
REGISTER_TABLES = tuple(t for t in register.TABLES if t is not register.MERGES)
TABLES = (*OWN_TABLES, *REGISTER_TABLES)
RULES_FILE = f"{RULES_SHEET}.toml"
# The tables that people may write more freely than they are stored.
_LOOSER_LAYOUTS = {
    ATHLETES: forms.ATHLETE_LIST,
    ENTRIES: forms.ENTRY_LIST,
    PLACES: FINAL_TABLE,
    WITHDRAWALS: forms.WITHDRAWAL_LIST,
    register.BALANCES: forms.BALANCE_LIST,
}


def is_championship(sheets: Sequence[Sheet]) -> bool:
    return {CHAMPIONSHIP, EVENTS} <= {sheet.table for sheet in sheets}


def _layout(table: FactTable) -> SheetLayout:
    """A column `event` is optional, except in the events: a sheet's name may give it instead."""
    optional = () if table is EVENTS else ("event",)
    return _LOOSER_LAYOUTS.get(table) or forms.layout_of(table, optional)


@dataclass(eq=False)
class ChampionshipFiles:
    """A folder or workbook. It gives each table's rows, and remembers which sheets were read."""

    path: Path
    sheets: Sequence[Sheet]
    intake: Intake
    is_one_round: bool = False  # only results, for a championship that is stored
    used: set[Sheet] = field(default_factory=set)

    def rows(self, table: FactTable) -> list[pl.DataFrame]:
        """The rows of a table that is the same for every event."""
        sheets = self._taken(named_for(table, self.sheets))
        return list(read_once_each(sheets, _layout(table), self.intake).values())

    def every_sheet(self, table: FactTable) -> list[pl.DataFrame]:
        """The rows of a table that may be spread over sheets, such as one for each year."""
        sheets = self._taken([sheet for sheet in self.sheets if sheet.table is table])
        found = read_each(sheets, _layout(table), self.intake)
        return [rows for rows in found.values() if rows.height]

    def event_rows(self, table: FactTable, programme: Programme) -> list[pl.DataFrame]:
        """The rows of a table that may have a sheet for each event."""
        sheets = self._taken(self._holding(table, programme))
        found = read_once_each(sheets, _layout(table), self.intake, programme.names)
        return [programme.with_event(rows, sheet, self.intake) for sheet, rows in found.items()]

    def seats(self, programme: Programme, roster: Roster) -> pl.DataFrame:
        """The results of every sheet, with one row an entrant a match."""
        sheets = self._taken(self._holding(RESULTS, programme))
        headers = list(whole_headers(sheets, RESULT_LAYOUTS, self.intake))
        stand_ins = roster.rows.filter("stand_in")
        ids_and_names = {*stand_ins["athlete"], *stand_ins["name"]}
        frames = []
        for header in headers:
            rows = read_rows(header, self.intake)
            self._check_championship(rows, programme)
            if header.layout is MIS_TORNEOS:
                rows = _without_tournament(rows, programme)
            rows = with_round(rows, header.sheet, among_others=len(headers) > 1)
            rows = programme.with_event(rows, header.sheet, self.intake)
            frames.append(seats_of(rows, header.layout, self.intake, ids_and_names))
        seats = all_seats(frames)
        if len(frames) > 1:
            _refuse_logs_in_parts(seats, self.intake)
        return seats

    def _check_championship(self, rows: pl.DataFrame, programme: Programme) -> None:
        """A score sheet says which championship it was made for."""
        if "championship" in rows and programme.ids:
            own = pl.col("championship").eq(programme.events["championship"][0])
            report = self.intake.refuse_clashes if self.is_one_round else self.intake.warn_clashes
            fault = _("These results are of the championship '{championship}', which is another.")
            report(
                rows.filter(~own), ["championship"], fault, _("Check that it is the right file.")
            )

    def require(self, table: FactTable) -> None:
        """Reports that a table is absent or has no rows, unless a problem explains that already."""
        files = [sheet.file for sheet in self.sheets if sheet.table is table]
        if any(problem.file in files for problem in self.intake.problems):
            return
        if files:
            name = table_name(table.name, current_language())
            fault = _("The table '{table}' has no rows.", table=name)
            self.intake.refuse(fault, _("Fill it in."), files[0])
        else:
            refuse_absent(table, self.path, self.intake)

    def report_leftovers(self) -> None:
        present = {sheet.table for sheet in self.sheets}
        absent = [table for table in TABLES if table not in present]
        for sheet in self.sheets:
            if sheet not in self.used:
                report_unused(sheet, absent, self.intake)
        if is_folder(self.path):
            self._report_unread_folders()

    def _report_unread_folders(self) -> None:
        opened = {Path(sheet.source.file).parent for sheet in self.sheets}
        for folder in filter(is_folder, listing(self.path, self.intake)):
            if folder not in opened and any(map(is_table_file, listing(folder, Intake()))):
                cure = _(
                    "If its files belong to this championship, move them up beside the others."
                )
                self.intake.warn(_("This folder is not read."), cure, shown(folder))

    def _taken(self, sheets: list[Sheet]) -> list[Sheet]:
        self.used.update(sheets)
        return sheets

    def _holding(self, table: FactTable, programme: Programme) -> list[Sheet]:
        named = named_for(table, self.sheets)
        return [
            sheet
            for sheet in self.sheets
            if sheet in named
            or (sheet.table is table and (table is RESULTS or sheet.event_among(programme.names)))
            or (sheet.table is None and self._by_header(sheet, programme) is table)
        ]

    def _by_header(self, sheet: Sheet, programme: Programme) -> FactTable | None:
        """The table that a sheet's header shows, when its name gives only a round or an event."""
        if not (sheet.round or sheet.event_among(programme.names)):
            return None
        header = find_header(sheet, (*RESULT_LAYOUTS, FINAL_TABLE), self.intake.saved_headers)
        if header and header.layout is FINAL_TABLE:
            return PLACES if not (header.missing or sheet.round) else None
        return RESULTS if sheet.round or (header and len(header.columns) > 2) else None


def _without_tournament(rows: pl.DataFrame, programme: Programme) -> pl.DataFrame:
    """The program's own number for a tournament is not an event's id."""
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


def rules_beside(files: ChampionshipFiles) -> ClassificationRules | None:
    """The rules that an exported championship was played under, if its files give them."""
    intake = files.intake
    try:
        overlay = _overlay(files.path, files.sheets, intake)
    except InputError as error:
        intake.problems += error.problems
        return None
    if overlay is None:
        return None
    if problems := list(overlay.problems()):
        intake.problems += problems
        return None
    return ClassificationRules.model_validate(overlay.sections.get("classification", {}))


def _overlay(path: Path, sheets: Sequence[Sheet], intake: Intake) -> Overlay | None:
    if is_folder(path) and (path / RULES_FILE).is_file():
        return read_overlay(path / RULES_FILE)
    sheet = next((sheet for sheet in sheets if sheet.tab == RULES_SHEET), None)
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
