"""Medals, and the two tables of federations: by medals, and by ranking points."""

import polars as pl

from analytics.analysis.participation import earnings, participants, representation
from analytics.facts.championship import ENTRANT_KEY, EVENT_KEY
from analytics.language import N_
from analytics.language.catalogue import Notice
from analytics.rulebook.loading import uses_example_points
from analytics.rules.calculation import Calculation
from analytics.rules.placing import place_by
from analytics.rules.ranking.notices import EXAMPLE_POINTS, unfinished_event
from analytics.rules.ranking.ordering import total_points
from analytics.rules.ranking.valuing import has_weighted_level

MEDAL_OF_PLACE = {1: "gold", 2: "silver", 3: "bronze"}
MEDALS = tuple(MEDAL_OF_PLACE.values())
PODIUM = len(MEDALS)


def medals(calculation: Calculation) -> pl.DataFrame:
    """A row a medal. A pair or team wins one for each federation in it, at any level."""
    finished = calculation.events.filter("finished").select(*EVENT_KEY, "end", "order")
    medal = pl.col("place").replace_strict(MEDAL_OF_PLACE, default=None, return_dtype=pl.String)
    return (
        representation(calculation)
        .with_columns(medal=medal)
        .drop_nulls("medal")
        .join(finished, on=EVENT_KEY)
        .sort("end", "championship", "order", "event", "place", "entrant", "federation")
        .select(*EVENT_KEY, "place", "medal", "entrant", "federation")
    )


def medal_table(calculation: Calculation) -> pl.DataFrame:
    """A row for each federation that took part: in medal order, then by points earned there."""
    took_part = participants(calculation).filter("took_part")
    parts = (
        took_part.group_by("federation").agg(athletes=pl.col("athlete").n_unique()),
        medals(calculation)
        .group_by("federation")
        .agg((pl.col("medal") == medal).sum().alias(medal) for medal in MEDALS),
        total_points(earnings(calculation), "federation"),
    )
    table = representation(calculation).select("federation").unique()
    for part in parts:
        table = table.join(part, on="federation", how="left")
    # A federation that earned nothing is level with one whose earnings add up to 0.
    order = pl.when(pl.col("points") > 0).then("exact_order").otherwise(-1)
    table = table.with_columns(exact_order=order).fill_null(0)
    return (
        place_by(table.lazy(), [*MEDALS, "exact_order"], then="federation")
        .select(
            "federation",
            pl.col("athletes", *MEDALS).cast(pl.Int64),
            *("points", "place", "place_points", "win_points", "bonus"),
            points_per_athlete=pl.col("points") / pl.col("athletes").replace(0, None),
            bonus_share=pl.col("bonus") / pl.col("points").replace(0, None),
        )
        .collect()
    )


def medal_table_notices(calculation: Calculation) -> list[Notice]:
    """What the medal table leaves out, and whether its points are only an example."""
    rulebook, events = calculation.rulebook, calculation.events
    unweighted = events.filter(~has_weighted_level(rulebook.ranking)).select(
        "championship", "level"
    )
    unclaimed = (
        calculation.competitors.filter(pl.col("place") <= PODIUM)
        .join(events.filter("finished"), on=EVENT_KEY, how="semi")
        .join(representation(calculation), on=ENTRANT_KEY, how="anti")
        .sort(ENTRANT_KEY)
    )
    no_points = N_(
        "{championship} gives medals but no points: the rulebook has no weight for its level,"
        " '{level}'."
    )
    nobodys = N_(
        "The medal of {entrant} in {championship}/{event} is credited to no federation, because"
        " neither its members nor its federation are recorded."
    )
    is_example = any(uses_example_points(rulebook, day) for day in events["start"].unique())
    return [
        *([EXAMPLE_POINTS] if is_example else []),
        *(Notice("no_points_at_level", row, no_points) for row in unweighted.unique().to_dicts()),
        *map(unfinished_event, events.filter(~pl.col("finished")).select(EVENT_KEY).to_dicts()),
        *(
            Notice("medal_without_federation", row, nobodys)
            for row in unclaimed.select(ENTRANT_KEY).to_dicts()
        ),
    ]


def rank_federations(ledger: pl.DataFrame) -> pl.DataFrame:
    """A row for each federation in a ranking `ledger`, wherever its athletes play now.

    Equal totals share a place.
    """
    ledger = ledger.filter("listed")
    sizes = ledger.group_by("federation").agg(athletes=pl.col("athlete").n_unique().cast(pl.Int64))
    totals = total_points(ledger, "federation").join(sizes, on="federation")
    return (
        place_by(totals.lazy(), ["exact_order"], then="federation")
        .select(
            "place",
            "federation",
            "athletes",
            "points",
            "place_points",
            "win_points",
            "bonus",
            (pl.col("points") / pl.col("athletes")).alias("points_per_athlete"),
            "balance",
            "adjustments",
        )
        .collect()
    )
