"""The event that a loose file's rows make, with the modality that they show."""

import polars as pl

from analytics.facts.championship import (
    ATHLETES,
    ENTRIES,
    EVENTS,
    PLACES,
    RESULTS,
)
from analytics.facts.committee import CARDS
from analytics.facts.document import Facts
from analytics.intake.checks import entries
from analytics.intake.checks.names import warn_of_lookalikes, warn_of_made_up_names
from analytics.intake.checks.own_figures import compare_matches
from analytics.intake.checks.scores import with_penalty_points
from analytics.intake.context import Intake
from analytics.intake.layouts import pairs, places
from analytics.intake.layouts.entries import in_one_order, members_of
from analytics.intake.layouts.results import finished
from analytics.intake.layouts.roster import Roster
from analytics.intake.layouts.tables import conformed
from analytics.language import _
from analytics.rulebook.classification import ClassificationRules

# The id of the made-up championship, and of its event.
LOOSE = "file"


def _event(modality: str, goal: int | None) -> pl.DataFrame:
    row = {"championship": LOOSE, "event": LOOSE, "modality": modality, "goal": goal, "order": 1}
    return EVENTS.conform(pl.DataFrame([row]))


def event_of_results(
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
    seats = in_one_order(with_penalty_points(seats, events), Facts()[ENTRIES], intake)
    facts = Facts({EVENTS: events}) if in_pairs else _with_cards(Facts({EVENTS: events}), seats)
    if in_pairs:
        nobody = members_of(
            Facts()[ENTRIES], pl.DataFrame(schema=["event", "athlete", "substitute"])
        )
        seats, _implied = pairs.as_pairs(seats, [LOOSE], nobody, intake)
    elif modality == "individual" and not asked:
        pairs.warn_of_constant_partners(seats, intake)
    results = finished(seats, events, rules, intake)
    facts = facts.replacing(RESULTS, results)
    if modality == "teams":
        entries.check_teams(facts, events, intake)
    warn_of_made_up_names(results, "entrant", intake)
    warn_of_lookalikes(results, "team" if modality == "teams" else "entrant", intake)
    if not intake.problems:
        compare_matches(results, events, rules, intake)
    return facts


def _own_goal(seats: pl.DataFrame, intake: Intake) -> int | None:
    first = seats.drop_nulls("goal").head(1)
    if seats["goal"].has_nulls():
        fault = _("Only some rows give a goal, and this one's, {goal}, is taken for all.")
        intake.warn_rows(first, fault, _("If that is wrong, empty the cell."))
    return next(iter(first["goal"]), None)


def _with_cards(facts: Facts, seats: pl.DataFrame) -> Facts:
    """A black card takes away a place, for which the rules must know whose it is."""
    if "card" not in seats:
        return facts
    cards = seats.drop_nulls("card").with_columns(athlete="entrant", name="entrant")
    return facts.replacing(CARDS, cards).replacing(ATHLETES, cards.unique("athlete"))


def event_of_places(rows: pl.DataFrame, goal: int | None, intake: Intake) -> Facts:
    def has(*names: str) -> bool:
        return any(rows[name].null_count() < rows.height for name in names)

    people = "individual" if has("entrant", "id", "name") else "teams"
    events = _event(
        intake.options.modality or ("pairs" if has("pair", "member_1") else people), goal
    )
    final = places.final_tables(rows, Facts({EVENTS: events}), Roster(), intake)
    published = conformed([final.places], PLACES, intake)
    places.check_places(published, events, intake)
    facts = Facts({EVENTS: events, PLACES: published, ATHLETES: final.roster.rows})
    return facts.replacing(ENTRIES, final.entries)
