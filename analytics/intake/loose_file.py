"""A loose file of results or places, read as the one event of a made-up championship."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import polars as pl

from analytics.errors import suggestion
from analytics.facts.championship import (
    ATHLETES,
    CHAMPIONSHIP,
    ENTRIES,
    EVENTS,
    KIND,
    PLACES,
    RESULTS,
)
from analytics.facts.committee import CARDS
from analytics.facts.document import Document, Facts
from analytics.intake.cells.words import fold
from analytics.intake.checks import entries
from analytics.intake.checks.names import (
    warn_of_lookalikes,
    warn_of_made_up_names,
    warn_of_scoreless,
)
from analytics.intake.checks.own_figures import compare_matches
from analytics.intake.checks.scores import checked_results, with_penalty_points
from analytics.intake.checks.seating import checked_tables
from analytics.intake.context import Intake, quoted
from analytics.intake.formats.files import is_folder, shown
from analytics.intake.formats.sheet import Sheet
from analytics.intake.layouts import pairs, places
from analytics.intake.layouts.entries import in_one_order
from analytics.intake.layouts.forms import FINAL_TABLE, RESULT_LAYOUTS
from analytics.intake.layouts.headers import Header
from analytics.intake.layouts.roster import Roster
from analytics.intake.layouts.rows import read_rows, with_round
from analytics.intake.layouts.seats import all_seats, seats_of
from analytics.intake.layouts.sheet_names import report_unused
from analytics.intake.layouts.tables import (
    as_table,
    chosen_sheets,
    refuse_several_sheets,
    whole_headers,
)
from analytics.language import _
from analytics.rulebook.classification import ClassificationRules

# The id of the made-up championship, and of its event.
LOOSE = "file"


def read_loose(
    path: Path, sheets: list[Sheet], goal: int | None, rules: ClassificationRules, intake: Intake
) -> Document:
    headers = _headers(path, chosen_sheets(sheets, intake), intake)
    frames = [
        with_round(read_rows(header, intake), header.sheet, among_others=len(headers) > 1)
        for header in headers
    ]
    frames = _of_one_event(frames, intake)
    if not any(rows.height for rows in frames):
        if not intake.problems:
            intake.refuse(
                _("There are no results here."), _("Check that it is the right file."), shown(path)
            )
        intake.raise_problems()
    _refuse_overlapping(path, [header.sheet for header in headers], frames, intake)
    if headers[0].layout is FINAL_TABLE:
        facts = _event_of_places(places.in_one_frame(frames), goal, intake)
    else:
        layouts = (header.layout for header in headers)
        seats = all_seats([seats_of(*each, intake) for each in zip(frames, layouts, strict=True)])
        facts = _event_of_results(checked_tables(seats, intake), goal, rules, intake)
    about = pl.DataFrame({"name": [shown(Path(path.name))]})
    facts = facts.replacing(CHAMPIONSHIP, about).with_id(LOOSE)
    return Document(KIND, LOOSE, facts, intake.take_sources())


def _headers(path: Path, sheets: list[Sheet], intake: Intake) -> list[Header]:
    """The headers of the sheets of results. If there are none, those of a final table."""
    layouts = (*RESULT_LAYOUTS, FINAL_TABLE)
    meant = [sheet for sheet in sheets if _must_be_read(sheet, path, len(sheets) > 1)]
    found = list(whole_headers(meant, layouts, intake))
    for sheet in (sheet for sheet in sheets if sheet not in meant):
        if whole := list(whole_headers([sheet], layouts, replace(intake, problems=[]))):
            found += whole
        else:
            report_unused(sheet, (), intake)
    results = [header for header in found if header.layout is not FINAL_TABLE]
    for header in found:
        if results and header.layout is FINAL_TABLE:
            fault = _("This final table is not read: the results are.")
            intake.warn(fault, _("To see it instead, name it with --sheet."), header.sheet.file)
    return results or found


def _must_be_read(sheet: Sheet, path: Path, has_others: bool) -> bool:
    """Whether it is an error if the sheet has no results or places. In a folder, its name tells."""
    # A list of players beside the rounds would look like a final table that lacks its places.
    is_roster = sheet.table is ATHLETES and has_others
    is_named = sheet.round or sheet.table in (RESULTS, PLACES)
    return bool(is_named) or not (is_folder(path) or is_roster)


def _of_one_event(frames: list[pl.DataFrame], intake: Intake) -> list[pl.DataFrame]:
    named = [rows for rows in frames if "event" in rows]
    events = sorted({event for rows in named for event in rows["event"].drop_nulls().unique()})
    if events:
        event = chosen_event(events, named[0]["file"].first(), intake)
        if len(events) > 1:
            for rows in named:
                intake.refuse_rows(
                    rows.filter(pl.col("event").is_null()),
                    _("The event is empty."),
                    _("Fill it in."),
                )
            frames = [rows.filter(event=event) if "event" in rows else rows for rows in frames]
    return [rows.with_columns(event=pl.lit(LOOSE)) for rows in frames]


def chosen_event(events: Sequence[str], file: object, intake: Intake) -> str:
    wanted = intake.options.event
    same = [e for e in events if e == wanted] or [e for e in events if fold(e) == fold(wanted or e)]
    if len(same) != 1:
        fault = (
            _("There is no event '{event}' here.", event=wanted)
            if wanted
            else _("This holds several events.")
        )
        intake.refuse(
            quoted(fault),
            quoted(_("Name one with --event.") + " " + suggestion("", events)),
            str(file),
        )
        intake.raise_problems()
    return same[0]


def _refuse_overlapping(
    path: Path, sheets: list[Sheet], frames: list[pl.DataFrame], intake: Intake
) -> None:
    """Sheets are read together only if each holds other rounds, or the user names them."""
    filled = {
        sheet: set(rows["round"].drop_nulls().unique())
        for sheet, rows in zip(sheets, frames, strict=True)
        if rows.height
    }
    rounds = [number for own in filled.values() for number in own]
    are_rounds = all(filled.values()) and len(set(rounds)) == len(rounds)
    if len(filled) < 2 or are_rounds or intake.options.sheets:
        return
    if is_folder(path):
        names = ", ".join(f"'{quoted(sheet.stem)}'" for sheet in filled)
        cure = _("Keep one file a round, named like round-1.csv or with a column 'round'.")
        intake.refuse(
            _("These files do not each hold other rounds: {names}.", names=names), cure, shown(path)
        )
    else:
        refuse_several_sheets(list(filled), intake)
    intake.raise_problems()


def _event(modality: str, goal: int | None) -> pl.DataFrame:
    row = {"championship": LOOSE, "event": LOOSE, "modality": modality, "goal": goal, "order": 1}
    return EVENTS.conform(pl.DataFrame([row]))


def _event_of_results(
    seats: pl.DataFrame, goal: int | None, rules: ClassificationRules, intake: Intake
) -> Facts:
    asked = intake.options.modality
    in_pairs = asked == "pairs" or (asked != "individual" and pairs.shows_pairs(seats))
    by_athletes = (seats["seats"] == 4).sum() >= 2 * (seats["seats"] == 2).sum() and not in_pairs
    has_teams = seats["team"].null_count() < seats.height
    modality = asked or ("teams" if has_teams else "individual" if by_athletes else "pairs")
    if goal is None and "goal" in seats:
        goal = _own_goal(seats, intake)
    events = _event(modality, goal)
    facts = Facts({EVENTS: events})
    seats = in_one_order(with_penalty_points(seats, events), ENTRIES.no_rows, intake)
    if in_pairs:
        seats, _with_new_entries = pairs.as_pairs(seats, [LOOSE], facts, intake)
    else:
        facts = _with_cards(facts, seats)
        if modality == "individual" and not asked:
            pairs.warn_of_constant_partners(seats, intake)
    results = checked_results(seats, events, rules, intake)
    facts = facts.replacing(RESULTS, results)
    if modality == "teams":
        entries.check_teams(facts, intake)
    warn_of_made_up_names(results, "entrant", intake)
    warn_of_scoreless(results, intake)
    warn_of_lookalikes(results, "team" if modality == "teams" else "entrant", intake)
    compare_matches(results, events, rules, intake)
    return facts


def _own_goal(seats: pl.DataFrame, intake: Intake) -> int | None:
    first = seats.drop_nulls("goal").head(1)
    if seats["goal"].has_nulls():
        fault = _("Only some rows give a goal, and this one's, {goal}, is taken for all.")
        intake.warn_rows(first, fault, _("If that is wrong, empty the cell."))
    return next(iter(first["goal"]), None)


def _with_cards(facts: Facts, seats: pl.DataFrame) -> Facts:
    """A black card takes away a place, so the rules need the cards and their athletes."""
    if "card" not in seats:
        return facts
    cards = seats.drop_nulls("card").with_columns(athlete="entrant", name="entrant")
    return facts.replacing(CARDS, cards).replacing(ATHLETES, cards.unique("athlete"))


def _event_of_places(rows: pl.DataFrame, goal: int | None, intake: Intake) -> Facts:
    def has(*names: str) -> bool:
        return any(rows[name].null_count() < rows.height for name in names)

    people = "individual" if has("entrant", "id", "name") else "teams"
    events = _event(
        intake.options.modality or ("pairs" if has("pair", "member_1") else people), goal
    )
    final = places.final_tables(rows, Facts({EVENTS: events}), Roster(), intake)
    published = as_table([final.places], PLACES, intake)
    places.check_places(published, events, intake)
    facts = Facts({EVENTS: events, PLACES: published, ATHLETES: final.roster.rows})
    return facts.replacing(ENTRIES, final.entries)
