"""One round's sheet, added to a championship that is already stored."""

from dataclasses import replace
from pathlib import Path

import polars as pl

from analytics.facts.championship import ATHLETES, ENTRIES, EVENTS, KIND, RESULTS
from analytics.facts.committee import CARDS
from analytics.facts.document import Document, Facts
from analytics.intake.championship import checked_facts, with_results
from analytics.intake.context import Intake, Reading
from analytics.intake.formats.files import is_folder, shown
from analytics.intake.layouts.championship_sheets import TABLES, ChampionshipFiles, is_championship
from analytics.intake.layouts.forms import RESULT_LAYOUTS
from analytics.intake.layouts.programme import Programme
from analytics.intake.layouts.roster import Roster
from analytics.intake.layouts.rows import read_rows
from analytics.intake.layouts.seats import all_seats
from analytics.intake.layouts.sheet_names import sheets_in
from analytics.intake.layouts.tables import chosen_sheets, whole_headers
from analytics.intake.loose_file import chosen_event
from analytics.intake.options import ReadOptions
from analytics.language import _
from analytics.rulebook.classification import ClassificationRules
from analytics.rules.lineups import lineups

_MATCH = ["event", "match"]


def championship_of(path: Path, options: ReadOptions | None = None) -> str | None:
    """The id in the column `championship` of a single file of results, such as a score sheet."""
    intake = Intake(options or ReadOptions())
    sheets = [] if is_folder(path) else sheets_in(path, TABLES, intake)
    if is_championship(sheets):
        return None
    for header in whole_headers(sheets, RESULT_LAYOUTS, intake):
        if KIND in header.columns:
            return next(iter(read_rows(header, intake)[KIND].drop_nulls()), None)
    return None


def read_round(
    path: Path,
    stored: Document,
    *,
    round: int | None = None,
    rules: ClassificationRules,
    options: ReadOptions | None = None,
) -> Reading:
    """The whole championship, with the sheet's tables in place of any that they repeat.

    `round`, and the `event` of the options, are for a sheet that does not name its own.
    """
    intake, facts = Intake(options or ReadOptions()), stored.facts
    programme, roster = Programme(facts[EVENTS]), Roster(facts[ATHLETES])
    if intake.options.event:
        event = chosen_event(programme.ids, shown(path), intake)
        programme = Programme(facts[EVENTS].filter(event=event))
    sheets = [
        replace(sheet, table=RESULTS, round=round or sheet.round)
        for sheet in chosen_sheets(sheets_in(path, TABLES, intake), intake)
    ]
    files = ChampionshipFiles(path, sheets, intake, is_one_round=True)
    seats = files.seats(programme, roster)
    _check_rounds(seats, round, shown(path), intake)
    intake.raise_problems()
    played = pl.col("event").is_in(seats["event"].unique().implode())
    earlier = facts[RESULTS].filter(played)
    replaced = _repeated(earlier, seats)
    kept = earlier.join(replaced, on=_MATCH, how="anti", maintain_order="left")
    if "card" in seats:
        facts = _without_cards_of(replaced, facts)
    added = with_results(facts, all_seats([_as_seats(kept), seats]), roster, rules, intake)
    results = pl.concat([facts[RESULTS].filter(~played), added[RESULTS]])
    facts = _without_entries_of(replaced, added.replacing(RESULTS, results))
    facts = checked_facts(facts, stored.id, roster, files)
    intake.raise_problems()
    # Doubts about the stored rows were reported when those were imported.
    own = [doubt for doubt in intake.warnings if shown(path) in str(doubt)]
    return Reading([replace(stored, facts=facts, sources=intake.take_sources())], own)


def _check_rounds(seats: pl.DataFrame, round: int | None, file: str, intake: Intake) -> None:
    if seats.is_empty() and not intake.problems:
        intake.refuse(_("There are no results here."), _("Check that it is the right file."), file)
    if seats.height and not seats["round"].count() and not intake.problems:
        cure = _("Give it in a column 'round'. Or give it with --round.")
        intake.refuse(_("This does not say which round it is."), cure, file)
    if round is not None:
        intake.refuse_clashes(
            seats.filter(pl.col("round") != round),
            ["round"],
            _("These rows are of round {round}, and another was asked for."),
            _("Correct the sheet. Or leave out --round."),
        )


def _repeated(results: pl.DataFrame, seats: pl.DataFrame) -> pl.DataFrame:
    """The stored matches that share a table or an entrant with the sheet, in the same round.

    So a round may come in several sheets, and a sheet may come again with corrections.
    """
    shared = pl.concat(
        results.join(seats, on=["event", "round", column], how="semi")
        for column in ("table", "entrant")
    )
    return results.join(shared, on=_MATCH, how="semi")


def _as_seats(results: pl.DataFrame) -> pl.DataFrame:
    return results.drop(KIND).with_columns(
        pl.col("penalty").cast(pl.String),
        match=pl.struct(_MATCH).rank("dense").cast(pl.Int64),
        faulty=False,
    )


def _without_cards_of(replaced: pl.DataFrame, facts: Facts) -> Facts:
    """Drops the cards that were read from the `replaced` results. The new sheet has its own."""
    athletes = lineups(facts).select("event", "athlete", entrant="unit")
    seated = replaced.join(athletes, on=["event", "entrant"])
    key = ["event", "round", "athlete", "file"]
    return facts.replacing(
        CARDS, facts[CARDS].join(seated, on=key, how="anti", maintain_order="left")
    )


def _without_entries_of(replaced: pl.DataFrame, facts: Facts) -> Facts:
    """Drops the pairs that only the `replaced` results had entered, if they now have no match."""
    gone = replaced.join(facts[RESULTS], on=["event", "entrant"], how="anti")
    key = ["event", "entrant", "file"]
    entries = facts[ENTRIES].join(gone, on=key, how="anti", maintain_order="left")
    return facts.replacing(ENTRIES, entries)
