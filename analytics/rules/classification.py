"""The classification of events (Art. 63), from their matches or from a published table.

A championship keeps the classification rules that it was played under.
"""

import json

import polars as pl

from analytics.facts.championship import CHAMPIONSHIP, ENTRANT_KEY, EVENT_KEY, PLAYED_UNDER
from analytics.facts.consecutive_rows import run_heads
from analytics.facts.document import Facts
from analytics.rulebook.classification import ClassificationRules
from analytics.rules.criteria import FEWER_IS_BETTER, measure
from analytics.rules.match import FIGURES
from analytics.rules.placing import place_by


def classify(
    matches: pl.LazyFrame, rules: ClassificationRules, unplaced: pl.LazyFrame
) -> pl.LazyFrame:
    """A row an entrant, with its `place`, `decided_by` and all that `measure` gives.

    The entrants in `unplaced` get no place, and those below them move up.
    """
    totals = measure(matches, rules.criteria)
    placed = place_by(
        totals.join(unplaced, on=ENTRANT_KEY, how="anti"),
        rules.criteria,
        fewer_is_better=FEWER_IS_BETTER,
        within=EVENT_KEY,
        then="entrant",
    )
    return pl.concat([placed, totals.join(unplaced, on=ENTRANT_KEY, how="semi")], how="diagonal")


def published_classification(
    places: pl.DataFrame, calculated: pl.DataFrame, unplaced: pl.DataFrame
) -> pl.DataFrame:
    """A classification from published `places`. Figures that they lack come from `calculated`.

    An entrant who has results and is missing from the table took part, unplaced.
    """
    figures = calculated.select(*ENTRANT_KEY, *FIGURES, "took_part")
    published = places.with_columns(played=pl.col("won") + pl.col("lost"))
    out = unplaced.select(*ENTRANT_KEY, out=pl.lit(True))
    place = pl.col("place")
    vacated_above = place.rank("min") - pl.when(~pl.col("out")).then(place).rank("min")
    return (
        published.select(*ENTRANT_KEY, "place", *FIGURES[:-1])
        .join(figures, on=ENTRANT_KEY, how="full", coalesce=True, suffix="_calculated")
        .join(out, on=ENTRANT_KEY, how="left")
        .with_columns(pl.col("out").fill_null(False))
        .select(
            *ENTRANT_KEY,
            *(pl.coalesce(name, f"{name}_calculated") for name in FIGURES[:-1]),
            "points_against",
            pl.col("took_part").fill_null(True),
            place=place - vacated_above.over(EVENT_KEY),
        )
    )


def listing_only_the_top(events: pl.DataFrame, places: pl.DataFrame) -> pl.DataFrame:
    """The `events` whose published table has fewer rows than their `field_size`."""
    sizes = events.join(places.group_by(EVENT_KEY).len(), on=EVENT_KEY)
    return sizes.filter(pl.col("field_size") > pl.col("len"))


def event_states(events: pl.DataFrame, matches: pl.DataFrame, places: pl.DataFrame) -> pl.DataFrame:
    """`events` with `rounds_played`, `pending_tables`, `by_places` and `finished`."""
    # A plain log has no rounds, so they are counted as the most matches that any unit played.
    units = matches.select(*EVENT_KEY, "unit", "round")
    logged = units.filter(pl.col("round").is_null()).group_by(*EVENT_KEY, "unit").len()
    seats = matches.select(*EVENT_KEY, "round", pending_match=pl.when("pending").then("match"))
    play = (
        run_heads(seats, seats.columns)
        .group_by(EVENT_KEY)
        .agg(
            rounds_played=pl.col("round").drop_nulls().n_unique(),
            pending_tables=pl.col("pending_match").drop_nulls().n_unique(),
        )
    )
    published = places.select(*EVENT_KEY, has_places=pl.lit(True)).unique()
    rounds_played = pl.col("rounds_played")
    played_out = (rounds_played >= pl.col("rounds").fill_null(1)) & (pl.col("pending_tables") == 0)
    return (
        events.join(play, on=EVENT_KEY, how="left")
        .join(logged.group_by(EVENT_KEY).agg(pl.col("len").max()), on=EVENT_KEY, how="left")
        .join(published, on=EVENT_KEY, how="left")
        .with_columns(
            pl.col("pending_tables").fill_null(0).cast(pl.Int64),
            rounds_played=pl.max_horizontal(rounds_played, "len", 0).cast(pl.Int64),
        )
        .with_columns(
            by_places=pl.col("has_places").is_not_null()
            & ((pl.col("official") == "places") | (rounds_played == 0))
        )
        .with_columns(finished=pl.col("by_places") | played_out)
        .drop("len", "has_places")
        .sort("championship", "order", "event")
    )


def recording(facts: Facts, rules: ClassificationRules) -> Facts:
    """`facts` with `rules` recorded for every championship in them."""
    settings = [(key, json.dumps(value)) for key, value in rules]
    rows = pl.DataFrame(settings, schema=["setting", "value"], orient="row")
    championships = facts[CHAMPIONSHIP].select("championship")
    return facts.replacing(PLAYED_UNDER, championships.join(rows, how="cross"))


def recorded(facts: Facts) -> dict[str, ClassificationRules]:
    """The rules of each championship that has them recorded."""
    settings: dict[str, dict[str, object]] = {}
    for championship, key, value, *_ in facts[PLAYED_UNDER].iter_rows():
        settings.setdefault(championship, {})[key] = json.loads(value)
    return {name: ClassificationRules.model_validate(given) for name, given in settings.items()}
