"""Substitutes and withdrawals, as a table marks them (Art. 27)."""

import polars as pl

from analytics.facts.championship import ENTRANT_KEY
from analytics.facts.committee import SUBSTITUTIONS, WITHDRAWALS
from analytics.facts.document import Facts
from analytics.rules.lineups import MEMBER_KEY, UNIT_KEY, entrants_of_units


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
