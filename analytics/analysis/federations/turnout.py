"""How many athletes each federation brings, and how that changes between championships."""

import polars as pl

from analytics.analysis.participation import participants
from analytics.facts.championship import ATHLETE_KEY, CATEGORIES, CHAMPIONSHIP, EVENT_KEY
from analytics.rules.calculation import Calculation


def entries(calculation: Calculation) -> pl.DataFrame:
    """Athletes `entered` by each federation in each category, and by gender.

    An athlete counts once in each category they entered, and once in the row with no category,
    which is the federation's total.
    """
    entered = participants(calculation).select("federation", "category", "athlete", "gender")
    gender = pl.col("gender")
    return (
        pl.concat([entered, entered.with_columns(category=pl.lit(None, pl.String))])
        .unique()
        .group_by("federation", "category")
        .agg(
            entered=pl.len(),
            female=(gender == "female").sum(),
            male=(gender == "male").sum(),
            gender_unknown=gender.null_count(),
        )
        .cast({pl.get_index_type(): pl.Int64})
        .sort("federation", pl.col("category").cast(pl.Enum(list(CATEGORIES))))
    )


def growth(calculation: Calculation, last: str, *, by_federation: bool) -> pl.DataFrame:
    """For each championship up to `last`: the `athletes` who took part, the `newcomers` and
    `returners` among them, and the `change` since the one that it is `compared_with`.
    """
    championships = _up_to(calculation, last)
    took_part = (
        participants(calculation)
        .filter("took_part")
        .unique(ATHLETE_KEY)
        .join(championships.select("championship", "level", "turn"), on="championship")
        .with_columns(new=pl.col("turn") == pl.col("turn").min().over("athlete"))
    )
    by = ["federation"] if by_federation else []
    counts = took_part.group_by("championship", *by).agg(
        athletes=pl.len(),
        newcomers=pl.col("new").sum(),
        returners=(~pl.col("new")).sum(),
        federations=pl.col("federation").n_unique(),
    )
    rows = championships.join(took_part.select(by).unique(), how="cross") if by else championships
    rows = (
        rows.join(counts, on=["championship", *by], how="left")
        .with_columns(pl.col(pl.get_index_type()).fill_null(0).cast(pl.Int64))
        # A table of the top of the field alone says nothing of how many came.
        .with_columns(complete=pl.when(~pl.col("partial")).then("athletes"))
    )
    earlier = rows.select(*by, compared_with="championship", before="complete")
    return (
        rows.join(_predecessors(took_part), on="championship", how="left")
        .join(earlier, on=["compared_with", *by], how="left")
        .with_columns(change=pl.col("complete") - pl.col("before"))
        .sort(*by, "turn")
        .select(
            *by,
            *("championship", "name", "level", "end"),
            *([] if by else ["federations"]),
            *("athletes", "newcomers", "returners", "change", "compared_with", "partial"),
        )
    )


def _predecessors(took_part: pl.DataFrame) -> pl.DataFrame:
    """For each championship, the last of its level that had at least half of its federations.

    So one region's championship is not measured against another's.
    """
    present = took_part.select("championship", "level", "turn", "federation").unique()
    earlier = present.rename({"championship": "compared_with", "turn": "earlier_turn"})
    return (
        present.with_columns(size=pl.len().over("championship"))
        .join(earlier, on=["level", "federation"])
        .filter(pl.col("earlier_turn") < pl.col("turn"))
        .filter(2 * pl.len().over("championship", "compared_with") >= pl.col("size"))
        .group_by("championship")
        .agg(pl.col("compared_with").sort_by("earlier_turn").last())
    )


def _up_to(calculation: Calculation, last: str) -> pl.DataFrame:
    """The championships in `turn`, and whether the record of who played is only `partial`."""
    listed = calculation.classification.join(
        calculation.lineups, on=[*EVENT_KEY, "entrant"], how="semi"
    )
    entrants = calculation.classification.group_by(EVENT_KEY).len("entrants")
    known = pl.col("known").fill_null(0)
    partial = (
        calculation.events.join(entrants, on=EVENT_KEY)
        .join(listed.group_by(EVENT_KEY).len("known"), on=EVENT_KEY, how="left")
        .filter(known < pl.max_horizontal("entrants", "field_size"))
    )
    in_turn = calculation.facts[CHAMPIONSHIP].sort("end", "start", "championship")
    return (
        in_turn.select("championship", "name", "level", "end")
        .with_row_index("turn")
        .filter(pl.col("turn") <= pl.col("turn").filter(pl.col("championship") == last).first())
        .with_columns(partial=pl.col("championship").is_in(partial["championship"].to_list()))
    )
