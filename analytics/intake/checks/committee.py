"""Checks that the committee's tables speak of people and rounds that exist."""

import polars as pl

from analytics.facts.championship import ENTRIES, EVENTS, PLACES, RESULTS
from analytics.facts.committee import (
    APPEALS,
    CARDS,
    DISQUALIFICATIONS,
    PROTESTS,
    SUBSTITUTIONS,
    SUSPENSIONS,
    WITHDRAWALS,
)
from analytics.facts.document import Facts
from analytics.intake.context import Intake
from analytics.intake.layouts.forms import header_list
from analytics.language import _
from analytics.rules.lineups import lineups, listed_rounds

_MEMBER = ["event", "athlete"]
_PERIODS = {
    SUSPENSIONS: ("start", "end"),
    APPEALS: ("lodged", "decided"),
    PROTESTS: ("lodged", "decided"),
}


def with_void_rounds(facts: Facts, intake: Intake) -> Facts:
    """`1, 2 y 5` and `1-2 5` both become `1 2 5`."""
    if (rows := facts[SUBSTITUTIONS]).is_empty():
        return facts
    numbers = (listed_rounds(text) if text else None for text in rows["void_rounds"])
    tidy = pl.Series([" ".join(map(str, own)) if own else None for own in numbers], dtype=pl.String)
    intake.refuse_rows(
        rows.filter(rows["void_rounds"].is_not_null() & tidy.is_null()),
        _("'{void_rounds}' is not a list of rounds."),
        _("Write them with spaces between, like 1 2 5."),
    )
    return facts.replacing(SUBSTITUTIONS, rows.with_columns(void_rounds=tidy))


def check_committee(facts: Facts, intake: Intake) -> None:
    for table in facts.tables.keys() & _PERIODS:
        first, last = _PERIODS[table]
        wrong = facts[table].filter(pl.col(last) < pl.col(first))
        opening, closing = (pl.lit(header_list([name])) for name in (first, last))
        intake.refuse_rows(
            wrong.with_columns(first=first, last=last, opening=opening, closing=closing),
            _("{closing} is {last}, which is before {opening}, {first}."),
            _("Correct the dates."),
        )
    if facts.tables.keys() & {CARDS, DISQUALIFICATIONS, APPEALS, SUBSTITUTIONS, WITHDRAWALS}:
        _check_members(facts, intake)


def _check_members(facts: Facts, intake: Intake) -> None:
    members = lineups(facts)
    for table in (CARDS, DISQUALIFICATIONS, APPEALS):
        intake.warn_rows(
            facts[table].drop_nulls(_MEMBER).join(members, on=_MEMBER, how="anti"),
            _("'{athlete}' takes no part in the event '{event}'."),
            _("Check the athlete and the event."),
        )
    _check_substitutions(facts, members, intake)
    named = [facts[table].select("event", "entrant") for table in (ENTRIES, RESULTS, PLACES)]
    teams = [facts[table].select("event", entrant="team") for table in (ENTRIES, RESULTS)]
    known = pl.concat([*named, *teams, members.select("event", entrant="unit")])
    units = members.select("event", "unit", entrant="athlete").unique(known.columns, keep="first")
    unknown = (
        facts[WITHDRAWALS]
        .drop_nulls(known.columns)
        .join(known, on=known.columns, how="anti")
        .join(units, on=known.columns, how="left")
    )
    intake.refuse_rows(
        unknown.drop_nulls("unit"),
        _("The athlete '{entrant}' is entered in this event as '{unit}'."),
        _("If both withdraw, write '{unit}' here. If only one does, record a substitution."),
    )
    intake.refuse_rows(
        unknown.filter(pl.col("unit").is_null()),
        _("'{entrant}' is not an entrant of the event '{event}'."),
        _("Correct it, or add it to the entries."),
    )


def _check_substitutions(facts: Facts, members: pl.DataFrame, intake: Intake) -> None:
    individual = facts[EVENTS].filter(modality="individual")
    rows = facts[SUBSTITUTIONS].drop_nulls(_MEMBER)
    intake.refuse_rows(
        rows.join(individual, on="event", how="semi"),
        _("The event '{event}' is individual, so nobody in it can have a substitute."),
        _("Check the event, or record a withdrawal instead."),
    )
    intake.refuse_rows(
        rows.join(members, on=_MEMBER, how="anti"),
        _("'{athlete}' is in no pair or team of the event '{event}', and so cannot be replaced."),
        _("Check the athlete, or add them to the entries."),
    )
    intake.refuse_rows(
        rows.filter(pl.col("athlete") == pl.col("substitute")),
        _("'{athlete}' is their own substitute."),
        _("Put who leaves under `athlete`, and who comes in under `substitute`."),
    )
