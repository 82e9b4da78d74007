"""Reading the Challenge Series: its weeks and its roster, from folders or workbooks."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import polars as pl

from analytics.challenge.week import recording, require_series_book
from analytics.facts import challenge as declared
from analytics.facts.challenge import PLAYED_UNDER, PLAYS, RESULTS, SIGNUPS, TILES_LEFT, WEEK
from analytics.facts.championship import CHAMPIONSHIP, EVENTS
from analytics.facts.document import Document, Facts
from analytics.facts.table import SOURCE, FactTable
from analytics.intake.cells.words import fold
from analytics.intake.challenge import checks
from analytics.intake.challenge.log import checked_replay
from analytics.intake.context import Intake, Reading
from analytics.intake.formats.files import is_folder, is_table_file, listing, shown
from analytics.intake.formats.sheet import Sheet
from analytics.intake.layouts.forms import SheetLayout, layout_of
from analytics.intake.layouts.headers import find_header
from analytics.intake.layouts.sheet_names import report_unused, sheets_in
from analytics.intake.layouts.tables import as_table, named_for, read_each, refuse_absent, table_of
from analytics.intake.options import ReadOptions
from analytics.language import _
from analytics.rulebook.book import Rulebook

_KNOWN = (*declared.TABLES, CHAMPIONSHIP, EVENTS)
_ONLY_IN_THE_SERIES = (WEEK, SIGNUPS, *declared.SERIES_TABLES)


def is_challenge(path: Path, options: ReadOptions | None = None) -> bool:
    """Whether `path` holds a week or the roster, rather than a championship or loose results."""
    intake = Intake(options or ReadOptions())
    return not _has_file_for(CHAMPIONSHIP, Path(path), intake) and any(
        _shows_the_series(sheet, intake)
        or (sheet.table is RESULTS and _lies_in_a_week(Path(path), sheets, intake))
        for _place, sheets in _bundles(Path(path), intake)
        if not _has_idf_tables(sheets)
        for sheet in sheets
    )


def read_challenge(
    paths: Sequence[Path],
    *,
    rulebook: Rulebook,
    options: ReadOptions | None = None,
    allow_ties: bool = False,
) -> Reading:
    """A document for each week, and one of the roster's tables that are there, if any are."""
    require_series_book(rulebook)
    intake = Intake(options or ReadOptions())
    documents, roster_sheets = [], []
    for path in dict.fromkeys(map(Path, paths)):
        for place, sheets in _bundles(path, intake):
            if _has_idf_tables(sheets):
                _refuse_championship(place, intake)
                continue
            roster_sheets += [sheet for sheet in sheets if sheet.table in declared.SERIES_TABLES]
            of_a_week = any(sheet.table in declared.WEEK_TABLES for sheet in sheets)
            if of_a_week and _lies_in_a_week(place, sheets, intake):
                cure = _("Name its folder instead: {folder}", folder=shown(place.parent))
                intake.refuse(
                    _("This is one table of a week, which is read whole."), cure, shown(place)
                )
            elif of_a_week:
                documents += _week(place, sheets, rulebook, intake, allow_ties=allow_ties)
            _report_unread(sheets, intake)
    # No two weeks may share an id.
    as_table([document.facts[WEEK] for document in documents], WEEK, intake)
    documents += [_roster(roster_sheets, intake)] if roster_sheets else []
    intake.raise_problems()
    return Reading(documents, intake.warnings)


def _shows_the_series(sheet: Sheet, intake: Intake) -> bool:
    """A sheet whose name only starts with such a table's name must also have its header."""
    if sheet.table is None or sheet.table not in _ONLY_IN_THE_SERIES:
        return False
    header = find_header(sheet, [_layout(sheet.table)], intake.saved_headers)
    return not sheet.rest_of_name or bool(header and not header.missing)


def _has_idf_tables(sheets: Sequence[Sheet]) -> bool:
    return any(sheet.table in (CHAMPIONSHIP, EVENTS) for sheet in sheets)


def _lies_in_a_week(path: Path, sheets: Sequence[Sheet], intake: Intake) -> bool:
    """Whether `path` is just one of the files in a week's folder."""
    is_whole = is_folder(path) or (named_for(WEEK, sheets) and len(sheets) > 1)
    return not is_whole and _has_file_for(WEEK, path.parent, intake)


def _has_file_for(table: FactTable, path: Path, intake: Intake) -> bool:
    """Looks only at the names in a folder, so that a large championship is not read twice."""
    names = (table.name, *table.spellings)
    return is_folder(path) and any(fold(inner.stem) in names for inner in listing(path, intake))


def _bundles(path: Path, intake: Intake, depth: int = 1) -> Iterator[tuple[Path, list[Sheet]]]:
    """The sheets that belong together: a whole workbook's, or those of a folder's other files."""
    if not is_folder(path):
        yield path, sheets_in(path, _KNOWN, intake)
        return
    loose = []
    for inner in listing(path, intake):
        if _has_file_for(CHAMPIONSHIP, inner, intake):
            _refuse_championship(inner, intake)
        elif is_folder(inner) and depth:
            yield from _bundles(inner, intake, depth - 1)
        elif is_table_file(inner):
            sheets = sheets_in(inner, _KNOWN, intake)
            if len(sheets) > 1 and (named_for(WEEK, sheets) or _has_idf_tables(sheets)):
                yield inner, sheets
            else:
                loose += sheets
    yield path, loose


def _refuse_championship(place: Path, intake: Intake) -> None:
    fault = _("This is a championship, but it lies among the Challenge Series' files.")
    intake.refuse(fault, _("Move it elsewhere, or name each one to import."), shown(place))


def _report_unread(sheets: Sequence[Sheet], intake: Intake) -> None:
    present = {sheet.table for sheet in sheets}
    for sheet in sheets:
        if sheet.table is None and present != {None}:
            report_unused(sheet, [t for t in declared.TABLES if t not in present], intake)


def _layout(table: FactTable) -> SheetLayout:
    """A player's name may stand beside their number, for whoever types the scores."""
    beside = ("name", "nombre") if table in (SIGNUPS, RESULTS, declared.BANS) else ()
    return replace(layout_of(table), unused=beside)


def _frames(table: FactTable, sheets: Sequence[Sheet], intake: Intake) -> list[pl.DataFrame]:
    """A table may come in several files, such as one a round."""
    found = read_each([sheet for sheet in sheets if sheet.table is table], _layout(table), intake)
    return [table.conform(rows) for rows in found.values()]


def _week(
    place: Path, sheets: Sequence[Sheet], rulebook: Rulebook, intake: Intake, *, allow_ties: bool
) -> list[Document]:
    known = len(intake.problems)
    for table in (WEEK, SIGNUPS):
        if not named_for(table, sheets):
            refuse_absent(table, place, intake)
    about = table_of(named_for(WEEK, sheets), WEEK, intake)
    if about.height != 1 and len(intake.problems) == known:
        cure = _("Give each week a folder or workbook of its own, with one row here.")
        where = named_for(WEEK, sheets)[0].file
        intake.refuse(
            _("This table has {count} weeks.", count=about.height), cure, where, about["line"]
        )
    tables = {t: as_table(_frames(t, sheets, intake), t, intake) for t in declared.WEEK_TABLES[1:]}
    tables |= {WEEK: about, SIGNUPS: _with_order(tables[SIGNUPS])}
    rules = rulebook.challenge
    if tables[PLAYED_UNDER].height:
        rules = checks.exported_rules(tables[PLAYED_UNDER], intake)
    faulty = [f"{p.file}:{line}" for p in intake.problems[known:] for line in p.lines]
    checks.check_results(tables[RESULTS], intake, pl.format("{}:{}", "file", "line").is_in(faulty))
    checks.check_games(Facts(tables), intake)
    checked_replay(tables[PLAYS], tables[TILES_LEFT], tables[RESULTS], rules, intake)
    sources = intake.take_sources()
    if about.height != 1 or about.select("week", "date").drop_nulls().is_empty():
        return []
    name = about["week"][0]
    facts = recording(Facts(tables).with_id(name), rules)
    if not allow_ties:
        readable = facts.replacing(RESULTS, facts[RESULTS].drop_nulls(RESULTS.key))
        checks.refuse_unsettled_ties(
            readable.replacing(SIGNUPS, facts[SIGNUPS].drop_nulls("member")), intake
        )
    return [Document(declared.WEEK_KIND, name, facts, sources)]


def _with_order(signups: pl.DataFrame) -> pl.DataFrame:
    """Sign-ups with the same time, or with none, go in the order of their rows. That is stored."""
    by_row = pl.int_range(1, pl.len() + 1).over("signed_up")
    return signups.sort("order", nulls_last=True, maintain_order=True).with_columns(
        order=pl.when(pl.len().over("signed_up") > 1).then(by_row)
    )


def _roster(sheets: Sequence[Sheet], intake: Intake) -> Document:
    tables = {}
    for table in declared.SERIES_TABLES:
        if frames := _frames(table, sheets, intake):
            # Each week's workbook may carry the same list.
            facts = [name for name in table.schema if name not in SOURCE]
            rows = pl.concat(frames).unique(facts, keep="first", maintain_order=True)
            tables[table] = as_table([rows], table, intake)
    roster = Facts(tables).with_id(declared.SERIES_ID)
    checks.check_roster(roster, intake)
    return Document(declared.SERIES_KIND, declared.SERIES_ID, roster, intake.take_sources())
