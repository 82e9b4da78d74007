"""The ranking lists that the site takes from the releases."""

from collections.abc import Sequence

import polars as pl

from analytics.publish.figures import (
    PREVIOUS,
    published_lists_of,
    read_lists,
)
from analytics.publish.manifest import Release
from analytics.publish.withholding import Withholding, is_masked

LIST_KEY = ("category", "modality", "gender")


def site_lists(standing: Sequence[Release], withholding: Withholding) -> pl.DataFrame:
    """Every list as its date's newest release has it, under the athletes' present ids."""
    by_date = {one.list_date: one for one in standing}
    lists = pl.concat(_with_movement(_named(one), one) for one in by_date.values())
    ids = withholding.current_ids(lists["athlete"].unique())
    masked = [one for one in ids.values() if is_masked(one)]
    return lists.with_columns(pl.col("athlete").replace(ids)).with_columns(
        pl.when(~pl.col("athlete").is_in(masked)).then("name")
    )


def _named(release: Release) -> pl.DataFrame:
    """A narrowed list may have an athlete who is not in the whole one, and so has no name here."""
    schema = dict.fromkeys(("athlete", "name", "federation"), pl.String)
    whole = (
        pl.DataFrame({column: table[column] for column in schema}, schema)
        for name, table in release.figures.items()
        if name.startswith("ranking/")
    )
    people = pl.concat([pl.DataFrame(schema=schema), *whole]).unique("athlete", keep="first")
    return published_lists_of(release).join(people, on="athlete", how="left", maintain_order="left")


def _with_movement(lists: pl.DataFrame, release: Release) -> pl.DataFrame:
    """From the very lists that the release measured it from, whatever was published later."""
    previous = (
        read_lists(release.figures.get(PREVIOUS, {}))
        .group_by(*LIST_KEY, "athlete")
        .agg(
            previous_place=pl.col("place").min(),
            since=pl.col("as_of").first(),
            earlier_mark=pl.col("rules_mark").first(),
        )
    )
    key = [*LIST_KEY, "athlete"]
    return (
        lists.join(previous, on=key, how="left", nulls_equal=True, maintain_order="left")
        .with_columns(pl.col("since", "earlier_mark").max().over(LIST_KEY))
        .with_columns(rules_changed=pl.col("rules_mark") != pl.col("earlier_mark"))
        .drop("rules_mark", "earlier_mark")
    )
