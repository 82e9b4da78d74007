"""Whether a championship's results may still change (Art. 98, 99, 100)."""

from datetime import date

import polars as pl

from analytics.facts.championship import CHAMPIONSHIP
from analytics.facts.committee import APPEALS, DECLARATIONS, PROTESTS
from analytics.facts.document import Facts
from analytics.rulebook.committee import DisciplineRules
from analytics.rules.expressions import first_true


def open_on(day: date) -> pl.Expr:
    """Whether an appeal or protest had been lodged by `day` and still awaited its decision."""
    undecided = pl.col("decision").is_null() | (pl.col("decided") > day).fill_null(False)
    return (pl.col("lodged") <= day) & undecided


def last_day_to_appeal(rules: DisciplineRules) -> pl.Expr:
    """Events have no dates of their own, so the days count from the championship's `end`."""
    return pl.col("end").dt.offset_by(f"{rules.appeal_days}d")


def finality(facts: Facts, rules: DisciplineRules, day: date) -> pl.DataFrame:
    """A row a championship: its `status` on `day`, `provisional` or `final`, and the grounds."""
    rows = facts[CHAMPIONSHIP].select("championship", appeals_until=last_day_to_appeal(rules))
    for table in (APPEALS, PROTESTS):
        name = f"open_{table.name}"
        waiting = facts[table].filter(open_on(day)).group_by("championship").len(name)
        rows = rows.join(waiting, on="championship", how="left", maintain_order="left")
        rows = rows.with_columns(pl.col(name).fill_null(0).cast(pl.Int64))
    declared = (
        facts[DECLARATIONS]
        .filter(pl.col("final_from") <= day)
        .group_by("championship")
        .agg(declared_final=pl.col("final_from").min())
    )
    nothing_open = pl.col("open_appeals") + pl.col("open_protests") == 0
    settled = (pl.col("appeals_until") < day) & nothing_open
    status = first_true("provisional", final=settled | pl.col("declared_final").is_not_null())
    return rows.join(declared, on="championship", how="left", maintain_order="left").select(
        "championship", status.alias("status"), pl.exclude("championship")
    )
