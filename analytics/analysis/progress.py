"""How one event's classification came about: its rounds, its matches and its close places."""

import polars as pl

from analytics.facts.championship import ATHLETE_KEY, ATHLETES
from analytics.rulebook.classification import ClassificationRules
from analytics.rules.calculation import Calculation
from analytics.rules.expressions import first_true
from analytics.rules.lineups import athletes_matches
from analytics.rules.match import FIGURES, MATCH_KEY


def progress(event: Calculation) -> pl.DataFrame:
    """A row an entrant a `round` with any result: the classification as it stood after it."""
    rounds = event.matches.filter(~pl.col("pending"))["round"].drop_nulls().unique().sort()
    columns = ("place", "entrant", *FIGURES)
    nothing = event.classification.select(pl.lit(0, pl.Int64).alias("round"), *columns).clear()
    tables = (
        event.from_results(number).select(pl.lit(number, pl.Int64).alias("round"), *columns)
        for number in rounds
    )
    return pl.concat([nothing, *tables])


def match_sheets(event: Calculation) -> pl.DataFrame:
    """A row a unit a match, with the names of its `players`, their `partner` and `opponents`.

    `result` is won, lost, bye, forfeit, walkover (a win by another's forfeit), void or pending.
    It never says why a match was forfeited, and points are net of any penalty.
    """
    seats = event.matches.join(_players(event), on=["match", "unit"], how="left").with_columns(
        pl.col("players").fill_null(pl.col("unit"))
    )
    others = seats.select("match", other="unit", other_side="side", other_players="players")
    same_side = pl.col("side") == pl.col("other_side")
    company = (
        seats.join(others, on="match")
        .filter(pl.col("unit") != pl.col("other"))
        .sort("other")
        .group_by("match", "unit")
        .agg(
            partner=pl.col("other_players").filter(same_side).first(),
            opponents=pl.col("other_players").filter(~same_side).str.join(" / "),
        )
    )
    return (
        seats.join(company, on=["match", "unit"], how="left")
        .with_columns(result=match_result())
        .sort("round", "match", "side", "unit")
        .select(
            *("round", "table", "match", "side", "entrant", "unit"),
            *("players", "partner", "opponents", "result"),
            pl.when(played=1).then(pl.col("points_for", "points_against", "effectiveness")),
        )
    )


def _players(event: Calculation) -> pl.DataFrame:
    """Who sat for each unit in each match, substitutes in their own rounds."""
    names = event.facts[ATHLETES].select(*ATHLETE_KEY, "name")
    return (
        athletes_matches(event.matches, event.lineups)
        .join(names, on=ATHLETE_KEY)
        .sort("athlete")
        .group_by("match", "unit")
        .agg(players=pl.col("name").str.join(" / "))
    )


def match_result() -> pl.Expr:
    incident = pl.col("incident")
    by_incident = incident.is_not_null().any().over(MATCH_KEY)
    won = pl.col("won") == 1
    return first_true(
        "lost",
        pending=pl.col("pending"),
        void=pl.col("void"),
        bye=incident == "bye",
        walkover=by_incident & won,
        forfeit=by_incident,
        won=won,
    )


def close_places(classification: pl.DataFrame, rules: ClassificationRules) -> pl.DataFrame:
    """A row for each entrant that is level with the `next_entrant` on the first criterion:
    the tie-break that it was `decided_by` and the `margin` there, or `level` and no margin.
    """
    # A published table gives no reasons, and has no column for a criterion that it never used.
    gaps = (
        pl.when(decided_by=name).then((pl.col(name) - pl.col(name).shift(-1)).abs())
        for name in rules.criteria
        if name in classification.columns
    )
    return classification.select(
        "place",
        "entrant",
        next_entrant=pl.col("entrant").shift(-1),
        decided_by="decided_by",
        margin=pl.coalesce(*gaps, pl.lit(None, pl.Int64)),
    ).filter(pl.col("decided_by") != rules.criteria[0])
