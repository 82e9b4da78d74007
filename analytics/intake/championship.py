"""One championship, from its sheets to checked facts."""

from dataclasses import replace
from itertools import islice, product

import polars as pl

from analytics.errors import Problem
from analytics.facts.championship import (
    ATHLETES,
    CHAMPIONSHIP,
    ENTRIES,
    EVENTS,
    KIND,
    PLACES,
    RESULTS,
)
from analytics.facts.committee import CARDS, SUBSTITUTIONS, WITHDRAWALS
from analytics.facts.committee import TABLES as COMMITTEE_TABLES
from analytics.facts.document import Document, Facts
from analytics.facts.table import FactTable, Kind
from analytics.intake.cells.words import fold
from analytics.intake.checks import committee, entries
from analytics.intake.checks.own_figures import compare_matches, compare_places
from analytics.intake.checks.scores import checked_results, with_penalty_points
from analytics.intake.checks.seating import checked_tables
from analytics.intake.context import Intake, SheetProblem, quoted
from analytics.intake.layouts import pairs, places
from analytics.intake.layouts.championship_sheets import ChampionshipFiles, rules_beside
from analytics.intake.layouts.columns import rename_to
from analytics.intake.layouts.entries import (
    in_one_order,
    one_row_a_member,
    with_entrants,
    with_pairs_for_members,
    with_units_for_names,
)
from analytics.intake.layouts.programme import Programme, checked_id
from analytics.intake.layouts.roster import Roster, roster_of
from analytics.intake.layouts.tables import as_table
from analytics.language import _
from analytics.rulebook.classification import ClassificationRules
from analytics.rules.classification import recording

_MOST_TRIALS = 3


def read_championship(files: ChampionshipFiles, rules: ClassificationRules) -> Document:
    """The document can be trusted only if no problem was recorded."""
    intake = files.intake
    problems, warnings = len(intake.problems), len(intake.warnings)
    document = _read(files, rules)
    if found := intake.problems[problems:]:
        intake.problems[problems:] = _root_causes(found, intake.warnings[warnings:], files, rules)
    return document


def _root_causes(
    problems: list[Problem],
    warnings: list[Problem],
    files: ChampionshipFiles,
    rules: ClassificationRules,
) -> list[Problem]:
    """One unknown header can make every row look wrong. If so, that header is the problem.

    To find out, the files are read again with a guess at its meaning.
    """
    guesses = (
        (doubt, header, name)
        for doubt in warnings
        if isinstance(doubt, SheetProblem)
        for header, name in product(doubt.headers, doubt.usual)
    )
    for doubt, header, name in islice(guesses, _MOST_TRIALS):
        trial = Intake(files.intake.options)
        trial.saved_headers = {**files.intake.saved_headers, fold(header) or header: name}
        _read(ChampionshipFiles(files.path, files.sheets, trial), rules)
        if len(trial.problems) < len(problems):
            fault = _("The column '{header}' is not known, and is needed.", header=quoted(header))
            return [replace(doubt, fault=fault, cure=rename_to(header, name)), *trial.problems]
    return problems


def _read(files: ChampionshipFiles, rules: ClassificationRules) -> Document:
    intake = files.intake
    about, events = (_required(table, files) for table in (CHAMPIONSHIP, EVENTS))
    id = checked_id(about, intake)
    programme = Programme.of(events, id)
    listed = files.rows(ATHLETES)
    roster = roster_of(listed[0], intake) if listed else Roster()
    seats = files.seats(programme, roster)
    lists = _lists(files, programme, roster, seats)
    facts = Facts({CHAMPIONSHIP: about, EVENTS: programme.events, **lists})
    facts = committee.with_void_rounds(facts, intake)
    facts, roster = _with_places(facts, files.event_rows(PLACES, programme), roster, intake)
    own_rules = rules_beside(files)
    facts = with_results(facts, seats, roster, own_rules or rules, intake)
    facts = _with_withdrawn_entrants(facts, roster, intake)
    facts = checked_facts(facts.replacing(ATHLETES, roster.rows), id, roster, files)
    compare_places(facts, own_rules or rules, intake)
    facts = recording(facts, own_rules) if own_rules else facts
    return Document(KIND, id, facts, intake.take_sources(), tuple(roster.provisional))


def _required(table: FactTable, files: ChampionshipFiles) -> pl.DataFrame:
    rows = as_table(files.rows(table), table, files.intake)
    if rows.is_empty():
        files.require(table)
    return rows


def _lists(
    files: ChampionshipFiles, programme: Programme, roster: Roster, seats: pl.DataFrame
) -> dict[FactTable, pl.DataFrame]:
    """The entries and the committee's tables, with ids wherever they gave an athlete's name."""
    tables, events, intake = {}, programme.events, files.intake
    for table in (ENTRIES, *COMMITTEE_TABLES):
        has_events = "event" in table.schema
        frames = files.event_rows(table, programme) if has_events else files.rows(table)
        if table is ENTRIES:
            members = (one_row_a_member(rows, events, roster, intake) for rows in frames)
            frames = [with_entrants(rows, seats, events, intake) for rows in members]
        else:
            frames = [roster.with_ids(rows, table.columns_of(Kind.ATHLETE)) for rows in frames]
        if frames:
            tables[table] = as_table(frames, table, intake)
    return tables


def _with_places(
    facts: Facts, frames: list[pl.DataFrame], roster: Roster, intake: Intake
) -> tuple[Facts, Roster]:
    """Adds the final tables, and the entries and athletes that only they name."""
    if not frames:
        return facts, roster
    final = places.final_tables(places.in_one_frame(frames), facts, roster, intake)
    is_team = pl.col("modality").eq_missing("teams")
    named = with_units_for_names(final.places.filter(~is_team), facts[ENTRIES], final.roster)
    unlisted = final.entries.join(facts[ENTRIES], on=["event", "athlete"], how="anti")
    members = pl.concat([facts[ENTRIES], as_table([unlisted], ENTRIES, intake)])
    facts = facts.replacing(ENTRIES, members)
    named, facts = with_pairs_for_members(named, facts, final.roster, intake)
    published = as_table([named, final.places.filter(is_team)], PLACES, intake)
    places.check_places(published, facts[EVENTS], intake)
    intake.refuse_rows(
        final.roster.rows.slice(roster.rows.height).filter(pl.col("federation").is_null()),
        _("'{name}' has no federation."),
        _("Give it in a column 'federation' or 'País', or list them among the athletes."),
    )
    return facts.replacing(PLACES, published), final.roster


def with_results(
    facts: Facts, seats: pl.DataFrame, roster: Roster, rules: ClassificationRules, intake: Intake
) -> Facts:
    """`facts` with these seats as its results, and with the entries and cards that they imply."""
    if seats.is_empty():
        return facts
    events = facts[EVENTS]
    seats = with_penalty_points(checked_tables(seats, intake), events)
    seats = with_units_for_names(seats, facts[ENTRIES], roster)
    entries.check_names_beside_ids(seats, facts[ENTRIES], roster, intake)
    seats = in_one_order(seats, facts[ENTRIES], intake)
    seats, facts = with_pairs_for_members(seats, facts, roster, intake)
    facts = _with_cards(facts, seats, intake)
    seats, facts = pairs.as_pairs(seats, _played_in_pairs(facts, seats), facts, intake)
    results = checked_results(seats, events, rules, intake)
    compare_matches(results, events, rules, intake)
    return facts.replacing(RESULTS, results)


def _with_withdrawn_entrants(facts: Facts, roster: Roster, intake: Intake) -> Facts:
    """A withdrawal may give an athlete's name, or a pair's two athletes, for the entrant's id."""
    if WITHDRAWALS not in facts.tables:
        return facts
    rows = with_units_for_names(facts[WITHDRAWALS], facts[ENTRIES], roster)
    # Only an entrant that exists can be meant here, so no entry is added.
    rows, _with_new_entries = with_pairs_for_members(rows, facts, roster, intake)
    return facts.replacing(WITHDRAWALS, as_table([rows], WITHDRAWALS, intake))


def _played_in_pairs(facts: Facts, seats: pl.DataFrame) -> set[str]:
    """Pairs events, and teams events whose entries or results show fixed pairs."""
    events = facts[EVENTS]
    in_pairs, teams = (set(events.filter(modality=m)["event"]) for m in ("pairs", "teams"))
    if not teams:
        return in_pairs
    substitutes = facts[SUBSTITUTIONS].select("event", athlete="substitute")
    starters = facts[ENTRIES].join(substitutes, on=substitutes.columns, how="anti")
    coupled = set(starters.filter(pl.len().over("event", "entrant") > 1)["event"])
    shown = {event for event in teams if pairs.shows_pairs(seats.filter(event=event))}
    return in_pairs | (teams & coupled) | shown


def _with_cards(facts: Facts, seats: pl.DataFrame, intake: Intake) -> Facts:
    """Adds the cards that another program's export shows, unless they are recorded already."""
    if "card" not in seats:
        return facts
    units = facts[ENTRIES].group_by("event", "entrant").agg(pl.first("athlete"), members=pl.len())
    cards = seats.drop_nulls("card").join(units, on=["event", "entrant"], how="left")
    of_pair = pl.col("members").fill_null(1) > 1
    intake.warn_rows(
        cards.filter(of_pair),
        _("The card of '{entrant}' does not say which athlete had it, and is not recorded."),
        _("Add it to the cards."),
    )
    cards = cards.filter(~of_pair).with_columns(athlete=pl.coalesce("athlete", "entrant"))
    if cards.is_empty():
        return facts
    same = ["event", "athlete", "round", "card"]
    new = CARDS.conform(cards).join(facts[CARDS], on=same, how="anti", nulls_equal=True)
    return facts.replacing(CARDS, pl.concat([facts[CARDS], new]))


def checked_facts(facts: Facts, id: str, roster: Roster, files: ChampionshipFiles) -> Facts:
    """`facts` as those of the championship `id`, with each table checked against the others."""
    facts = Facts({table: rows for table, rows in facts.tables.items() if rows.height}).with_id(id)
    if not files.intake.lacks_a_sheet:
        _check(facts, roster, files)
    return facts


def _check(facts: Facts, roster: Roster, files: ChampionshipFiles) -> None:
    intake = files.intake
    needs_athletes = facts[RESULTS].height or facts[ENTRIES].height or not facts[PLACES].height
    if not roster.ids and needs_athletes:
        files.require(ATHLETES)
    else:
        for table in facts.tables.keys() - {ATHLETES}:
            for name in table.columns_of(Kind.ATHLETE):
                roster.refuse_unknown(facts[table], name, intake)
        entries.check_entrants(facts, roster, intake)
    entries.check_teams(facts, intake)
    committee.check_committee(facts, intake)
    if start := facts[CHAMPIONSHIP]["start"].first():
        intake.refuse_rows(
            roster.rows.filter(pl.col("birth_date") > start),
            _("'{name}' was born on {birth_date}, after the championship started."),
            _("Correct the date, with all four digits of its year."),
        )
