"""Whether a published final table agrees with the results (Art. 63)."""

from collections.abc import Iterator

import polars as pl

from analytics.facts.championship import ENTRANT_KEY, EVENT_KEY, EVENTS, PLACES, RESULTS
from analytics.rules.audit.audited import Audited
from analytics.rules.audit.findings_table import Finding, as_frame, findings
from analytics.rules.calculation import Calculation
from analytics.rules.classification import published_classification
from analytics.rules.expressions import first_true

_FIGURES = ("won", "lost", "effectiveness", "points_for")


def check(audited: Audited) -> Iterator[Finding]:
    return _compare(audited.calculation)


def disagreements(calculation: Calculation) -> pl.DataFrame:
    """This check alone, as findings, for any number of championships."""
    return as_frame(_compare(calculation))


def _compare(calculation: Calculation) -> Iterator[Finding]:
    facts = calculation.facts
    places = facts[PLACES].join(facts[RESULTS], on=EVENT_KEY, how="semi")
    if places.is_empty():
        return
    events = facts[EVENTS].select(*EVENT_KEY, "official", "field_size")
    calculated = calculation.from_results().join(places, on=EVENT_KEY, how="semi")
    rows = _side_by_side(places, calculated).join(events, on=EVENT_KEY)
    yield from _differing(rows)
    yield from _left_out(rows, facts[EVENTS])


def _side_by_side(places: pl.DataFrame, calculated: pl.DataFrame) -> pl.DataFrame:
    """Published figures beside ours. An exclusion moves the others up in both tables alike."""
    unplaced = calculated.filter(pl.col("place").is_null())
    moved_up = published_classification(places, calculated, unplaced).select(*ENTRANT_KEY, "place")
    return (
        places.select(*ENTRANT_KEY, *_FIGURES, "file", "line", listed=True)
        .join(moved_up, on=ENTRANT_KEY)
        .join(
            calculated.select(*ENTRANT_KEY, "place", *_FIGURES, "took_part"),
            on=ENTRANT_KEY,
            how="full",
            coalesce=True,
            suffix="_ours",
        )
        .with_columns(
            pl.col("listed").fill_null(False),
            pl.col("file").fill_null(pl.col("file").min().over(EVENT_KEY)),
            # A table that stops at some place says nothing of those who came lower.
            within_table=(pl.col("place_ours") <= pl.col("place").max().over(EVENT_KEY)),
        )
    )


def _differing(rows: pl.DataFrame) -> Iterator[Finding]:
    place, ours = pl.col("place"), pl.col("place_ours")
    should_be_there = pl.col("within_table") & (pl.col("listed") | pl.col("took_part"))
    differs = {
        "place": pl.when(place.is_null()).then(should_be_there).otherwise(place.ne_missing(ours)),
        **{name: pl.col(name) != pl.col(f"{name}_ours") for name in _FIGURES},
    }
    differences = pl.concat_list(
        pl.when(condition).then(
            pl.struct(figure=pl.lit(name), published=name, calculated=f"{name}_ours")
        )
        for name, condition in differs.items()
    ).list.drop_nulls()
    code = first_true("places_disagree", results_disagree=pl.col("official") == "places")
    differing = rows.with_columns(differences=differences).filter(
        pl.col("differences").list.len() > 0
    )
    return findings(code, differing, "entrant", "differences")


def _left_out(rows: pl.DataFrame, events: pl.DataFrame) -> Iterator[Finding]:
    """Those below the table's last line, where no `field_size` says that it is only the top."""
    below = (
        rows.filter(~pl.col("listed"), "took_part", pl.col("field_size").is_null())
        .filter(pl.col("place_ours").is_not_null(), ~pl.col("within_table").fill_null(False))
        .sort("place_ours", "entrant")
        .group_by(EVENT_KEY)
        .agg(entrants="entrant")
    )
    return findings("places_incomplete", below.join(events, on=EVENT_KEY), "entrants")
