"""Fixed pairs that are listed as four athletes a table. Each pair is counted once."""

from collections.abc import Collection

import polars as pl

from analytics.facts.document import Facts
from analytics.facts.table import SOURCE
from analytics.intake.context import Intake
from analytics.intake.layouts.entries import members_of, with_entries
from analytics.intake.layouts.seats import IS_BYE
from analytics.language import _

_SIDE = ["match", "side"]
_BY_GRAVITY = pl.Enum(["bye", "absent", "red", "sheet_error"])


def shows_pairs(seats: pl.DataFrame) -> bool:
    """Whether the file itself names each pair: in a column, or by its id in both its seats."""
    if "pair" in seats and seats["pair"].null_count() < seats.height:
        return True
    sides = seats.filter(seats=4)
    some = sides.filter(pl.col("match").is_in(sides["match"].head(200).implode()))
    return some.height > 0 and some.n_unique([*_SIDE, "entrant"]) * 2 == some.height


def as_pairs(
    seats: pl.DataFrame, events: Collection[str], facts: Facts, intake: Intake
) -> tuple[pl.DataFrame, Facts]:
    """`seats` with one row a pair in `events`, and `facts` with the entries that they imply."""
    is_full = pl.col("seats").eq_missing(4)
    in_events = pl.col("event").is_in(list(events))
    if not events or seats.filter(in_events, is_full).is_empty():
        return seats, facts
    by_athletes = in_events & (is_full | (IS_BYE & is_full.any().over("event", "file")))
    rows = _with_units(seats.filter(by_athletes).rename({"entrant": "athlete"}), members_of(facts))
    rows = _without_split_pairs(rows, intake)
    implied = rows.filter(
        pl.col("unit").is_null(),
        pl.col("athlete") != pl.col("entrant"),
        pl.col("founder").is_null(),
    ).unique(["event", "athlete"], keep="first", maintain_order=True)
    pairs = _one_row_a_pair(rows, intake).select(seats.columns)
    together = pl.concat([seats.filter(~by_athletes), pairs], how="vertical_relaxed")
    return together, with_entries(facts, implied.select("event", "entrant", "athlete", *SOURCE))


def _with_units(rows: pl.DataFrame, members: pl.DataFrame) -> pl.DataFrame:
    """Adds the pair as `entrant`: its id in both seats, its entry, its name, or both athletes."""
    athlete, both = pl.col("athlete"), pl.len().over(_SIDE) == 2
    original = pl.coalesce("founder", "athlete")
    return (
        rows.join(members, on=["event", "athlete"], how="left", maintain_order="left")
        .with_columns(
            entrant=pl.coalesce(
                pl.when(both & (athlete.n_unique().over(_SIDE) == 1)).then(athlete),
                "unit",
                pl.col("^pair$"),
                pl.when(both).then(original.sort().str.join(" / ").over(_SIDE)),
            )
        )
        # A bye may list one athlete alone, whose other matches say what their pair is.
        .with_columns(
            entrant=pl.coalesce(
                "entrant", pl.col("entrant").min().over("event", "athlete"), athlete
            )
        )
    )


def _without_split_pairs(rows: pl.DataFrame, intake: Intake) -> pl.DataFrame:
    is_split = pl.col("entrant").n_unique().over(_SIDE) > 1
    intake.refuse_clashes(
        rows.with_columns(names=pl.col("athlete").str.join(" / ").over(_SIDE)).filter(is_split),
        _SIDE,
        _("'{names}' is a side here, but is not entered as one pair."),
        _("Correct the row or the entries, or record the substitution."),
    )
    rows = rows.with_columns(is_split=is_split)
    changes = pl.col("entrant").n_unique().over("event", "athlete") > 1
    firsts = rows.filter(~pl.col("is_split")).unique(
        ["event", "athlete", "entrant"], keep="first", maintain_order=True
    )
    intake.refuse_clashes(
        firsts.filter(changes),
        ["event", "athlete"],
        _("'{athlete}' plays in more than one pair."),
        _(
            "Correct the row, or record the substitution. If partners do change, play"
            " is individual."
        ),
    )
    return rows.filter(~pl.col("is_split").any().over("match"))


def _one_row_a_pair(rows: pl.DataFrame, intake: Intake) -> pl.DataFrame:
    penalty = pl.col("penalty")
    rows = rows.with_columns(twice=(penalty > 0) & (penalty.sum() == 2 * penalty).over(_SIDE))
    if intake.options.pair_penalties is None:
        intake.refuse_clashes(
            rows.filter("twice"),
            _SIDE,
            _("Both athletes of '{entrant}' have a penalty of {penalty}: the pair's, or one each?"),
            _(
                "Write the pair's whole penalty beside one of them."
                " Or choose --pair-penalties once or --pair-penalties sum."
            ),
        )
    once = pl.col("twice").any() & (intake.options.pair_penalties != "sum")
    pairs = rows.group_by(_SIDE, maintain_order=True).agg(
        pl.exclude("penalty", "incident").drop_nulls().first(),
        penalty=pl.when(once).then(penalty.max()).otherwise(penalty.sum()),
        incident=pl.col("incident").cast(_BY_GRAVITY).sort(nulls_last=False).last().cast(pl.String),
    )
    first_bye = pl.struct(
        "event", pl.coalesce("round", -pl.col("match")), "entrant", IS_BYE
    ).is_first_distinct()
    return pairs.filter(~IS_BYE | first_bye).with_columns(pl.col("seats") // 2)


def warn_of_constant_partners(seats: pl.DataFrame, intake: Intake) -> None:
    """Athletes who never change partners are likely to be fixed pairs."""
    tables = seats.filter(seats=4)
    early = tables.filter(pl.col("match").is_in(tables["match"].head(5_000).implode()))
    sides = early.group_by(_SIDE).agg(low=pl.min("entrant"), high=pl.max("entrant"))
    pairs = sides.n_unique(["low", "high"]) if sides.height else 0
    if sides.height >= 2 * pairs > 0 and early["entrant"].n_unique() == 2 * pairs:
        intake.warn(
            _("Partners never change here, yet each athlete is classified alone."),
            _("If they are fixed pairs, add --modality pairs."),
            seats["file"][0],
        )
