"""Who plays for whom (Art. 27, 44).

A *unit* is what sits at a table: an athlete or a fixed pair. An *entrant* is what is classified:
the unit itself, or its team.
"""

import re

import polars as pl

from analytics.facts.championship import ENTRANT_KEY, ENTRIES, EVENT_KEY, EVENTS, RESULTS
from analytics.facts.committee import SUBSTITUTIONS, WITHDRAWALS
from analytics.facts.document import Facts
from analytics.facts.identity import implied_entries

UNIT_KEY = (*EVENT_KEY, "unit")
MEMBER_KEY = (*EVENT_KEY, "athlete")

_RANGE = re.compile(r"\s*[-–—]\s*|\s+(?:to|al?)\s+")
# A spreadsheet with decimal commas turns "1,2" into 1.2, so a point divides rounds too.
_BETWEEN_ROUNDS = re.compile(r"[\s,;./]+|\b(?:and|y)\b")
_ROUNDS = re.compile(r"([0-9]{1,3})(?:-([0-9]{1,3}))?")


def lineups(facts: Facts) -> pl.DataFrame:
    """A row for each member of each entrant.

    It has the `unit`, `seed`, `guest`, and for a substitution `first_round` (of the substitute)
    and `last_round` (of the athlete replaced).
    """
    entries = pl.concat([facts[ENTRIES], implied_entries(facts)]).select(
        *MEMBER_KEY, "team", "seed", "guest", unit="entrant"
    )
    members = _substituted(_with_teams(entries, facts), facts[SUBSTITUTIONS])
    team = pl.when(modality="teams").then("team")
    return (
        members.join(facts[EVENTS].select(*EVENT_KEY, "modality"), on=EVENT_KEY)
        .with_columns(entrant=pl.coalesce(team, "unit"))
        .select(*UNIT_KEY, "entrant", "athlete", "seed", "guest", "first_round", "last_round")
        .sort(*EVENT_KEY, "entrant", "unit", "first_round", "athlete")
    )


def _with_teams(entries: pl.DataFrame, facts: Facts) -> pl.DataFrame:
    if "teams" not in facts[EVENTS]["modality"]:
        return entries
    members = entries.join(_teams(facts), on=UNIT_KEY, how="left", suffix="_of_unit")
    return members.with_columns(team=pl.coalesce("team", "team_of_unit")).drop("team_of_unit")


def _substituted(members: pl.DataFrame, substitutions: pl.DataFrame) -> pl.DataFrame:
    """`members` and their substitutes, with `first_round` and `last_round`."""
    if substitutions.is_empty():
        never = pl.lit(None, pl.Int64)
        return members.with_columns(first_round=never, last_round=never)
    arrivals = substitutions.group_by(*EVENT_KEY, athlete="substitute").agg(
        first_round=pl.col("from_round").min()
    )
    departures = substitutions.select(*MEMBER_KEY, last_round=pl.col("from_round") - 1)
    # A substitute may be replaced in turn, so each pass adds one more such substitute.
    for _ in range(departures.join(arrivals, on=MEMBER_KEY).height + 1):
        members = _with_substitutes(members, substitutions)
    arrived = members.join(arrivals, on=MEMBER_KEY, how="left")
    return arrived.join(departures, on=MEMBER_KEY, how="left")


def _teams(facts: Facts) -> pl.DataFrame:
    """Each unit's team, whether the entries or the results name it."""
    named = (
        facts[table].drop_nulls("team").select(*EVENT_KEY, "team", unit="entrant")
        for table in (ENTRIES, RESULTS)
    )
    return pl.concat(named).unique(UNIT_KEY, keep="first")


def _with_substitutes(members: pl.DataFrame, substitutions: pl.DataFrame) -> pl.DataFrame:
    """A substitute takes the team of whoever leaves, and the unit too unless they have one.

    A team's reserve who was entered alone still joins the fixed pair.
    """
    sized = members.with_columns(partnered=pl.len().over(UNIT_KEY) > 1)
    inherited = (
        substitutions.select(*MEMBER_KEY, "substitute")
        .join(sized, on=MEMBER_KEY)
        .with_columns(athlete="substitute")
        .select(sized.columns)
    )
    return (
        pl.concat([sized, inherited])
        .group_by(MEMBER_KEY, maintain_order=True)
        .agg(
            pl.col("team", "seed", "guest").drop_nulls().first(),
            pl.coalesce(pl.col("unit").filter("partnered").first(), pl.col("unit").first()),
        )
    )


def entrants_of_units(facts: Facts, members: pl.DataFrame) -> pl.DataFrame:
    """The `entrant` of each unit in a teams event, whether or not its members are known."""
    teams_events = facts[EVENTS].filter(modality="teams")
    known = members.select(*UNIT_KEY, "entrant")
    if teams_events.is_empty():
        return known.clear()
    named = _teams(facts).select(*UNIT_KEY, entrant="team")
    units = pl.concat([named, known]).unique(UNIT_KEY, keep="first")
    return units.join(teams_events, on=EVENT_KEY, how="semi")


def listed_rounds(text: str) -> list[int] | None:
    """The rounds in a cell like "1 2 5" or "1-3, 5"; None if it cannot be read as that."""
    rounds: set[int] = set()
    for part in filter(None, _BETWEEN_ROUNDS.split(_RANGE.sub("-", text.lower()))):
        found = _ROUNDS.fullmatch(part)
        span = range(int(found[1]), int(found[2] or found[1]) + 1) if found else None
        if not span or span.start < 1:
            return None
        rounds.update(span)
    return sorted(rounds)


def substitutions_with_voids(facts: Facts) -> pl.DataFrame:
    """The substitutions with their `voids` as a list, which is null if the cell is unreadable."""
    substitutions = facts[SUBSTITUTIONS]
    voids = [listed_rounds(text or "") for text in substitutions["void_rounds"]]
    return substitutions.with_columns(pl.Series("voids", voids, pl.List(pl.Int64)))


def voided_rounds(facts: Facts, members: pl.DataFrame) -> pl.DataFrame:
    """Each unit's `round`s that the committee voided when it allowed a substitute."""
    if facts[SUBSTITUTIONS].is_empty():
        return members.clear().select(*UNIT_KEY, round="first_round")
    return (
        substitutions_with_voids(facts)
        .select(*MEMBER_KEY, round="voids")
        .explode("round")
        .drop_nulls("round")
        .join(members, on=MEMBER_KEY)
        .select(*UNIT_KEY, "round")
        .unique()
    )


def plays_in(round: pl.Expr) -> pl.Expr:
    """Whether a row of `lineups` has its seat in a round."""
    first, last = pl.col("first_round"), pl.col("last_round")
    has_arrived, has_not_left = (round >= first).fill_null(True), (round <= last).fill_null(True)
    came_back = first > last + 1
    return pl.when(came_back).then(has_arrived | has_not_left).otherwise(has_arrived & has_not_left)


def athletes_matches(matches: pl.DataFrame, members: pl.DataFrame) -> pl.DataFrame:
    """`matches` with a row for each `athlete` who sat there, allowing for substitutions."""
    rounds = members.select(*UNIT_KEY, "athlete", "first_round", "last_round")
    return (
        matches.join(rounds, on=UNIT_KEY, maintain_order="left")
        .filter(plays_in(pl.col("round")))
        .drop("first_round", "last_round")
    )


def withdrawn_units(facts: Facts, members: pl.DataFrame) -> pl.DataFrame:
    """Each withdrawn unit's `from_round`, file and line. A team withdraws all of its units."""
    withdrawals = facts[WITHDRAWALS]
    of_teams = withdrawals.join(entrants_of_units(facts, members), on=ENTRANT_KEY)
    columns = (*UNIT_KEY, "from_round", "file", "line")
    both = (of_teams, withdrawals.with_columns(unit="entrant"))
    return (
        pl.concat(rows.select(columns) for rows in both)
        .sort("from_round", "line")
        .unique(UNIT_KEY, keep="first", maintain_order=True)
    )


def entrant_marks(
    facts: Facts, members: pl.DataFrame, through_round: int | None = None
) -> pl.DataFrame:
    """The marked entrants, with the rounds `substitute_from` and `withdrawn_from`.

    A team is withdrawn once all of its units are. A table after a round has no later marks.
    """
    substituted = facts[SUBSTITUTIONS].join(members, on=MEMBER_KEY)
    units = entrants_of_units(facts, members)
    whole_teams = (
        units.join(withdrawn_units(facts, members), on=UNIT_KEY, how="left")
        .filter(pl.col("from_round").is_not_null().all().over(ENTRANT_KEY))
        .group_by(ENTRANT_KEY)
        .agg(pl.col("from_round").max())
    )
    marks = [
        substituted.select(*ENTRANT_KEY, substitute_from="from_round"),
        facts[WITHDRAWALS].select(*ENTRANT_KEY, withdrawn_from="from_round"),
        whole_teams.select(*ENTRANT_KEY, withdrawn_from="from_round"),
    ]
    rounds = pl.col("substitute_from", "withdrawn_from")
    rows = pl.concat(marks, how="diagonal")
    if through_round is not None:
        rows = rows.filter(pl.min_horizontal(rounds) <= through_round)
    return rows.group_by(ENTRANT_KEY).agg(rounds.min()).sort(ENTRANT_KEY)
