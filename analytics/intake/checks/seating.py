"""Checks that every table is seated as the game requires."""

import polars as pl

from analytics.facts.consecutive_rows import looked_up, run_heads, varying
from analytics.intake.context import Intake
from analytics.intake.layouts.seats import IS_BYE
from analytics.language import _

_ON = {side: pl.col("side").eq_missing(side) for side in "ab"}
_POINTS = pl.col("points")
# More entrants than this seated twice in a round are one fault, such as a copied sheet.
_MOST_SLIPS = 8


def checked_tables(seats: pl.DataFrame, intake: Intake) -> pl.DataFrame:
    """Adds the table's number of `seats` and its scores, and marks all of a bad one `faulty`.

    A score written beside only one of two partners is their side's.
    """
    tables = (
        seats.lazy()
        .with_columns(
            **{f"on_{side}": _ON[side] for side in "ab"},
            **{f"of_{side}": pl.when(_ON[side]).then(_POINTS) for side in "ab"},
            bye=IS_BYE,
            decided=pl.any_horizontal(pl.col("^(side_)?incident$").is_not_null()),
        )
        .group_by("match")
        .agg(
            pl.col("on_a", "on_b").sum(),
            pl.col("of_a", "of_b").max(),
            pl.col("of_a", "of_b").min().name.prefix("least_"),
            pl.col("bye", "decided", "faulty").any(),
        )
        .collect()
    )
    a, b, played = pl.col("on_a"), pl.col("on_b"), ~pl.col("decided")
    is_uneven = ~pl.col("bye") & ((a != b) | (a > 2))
    is_broken_up = is_uneven & pl.col("match").is_in(_near_strays(seats).implode())
    faults = [
        (
            is_uneven,
            _("This table seats {on_a} on side a and {on_b} on side b."),
            _("A side is one pair or two athletes. An entrant alone needs the incident `bye`."),
        ),
        (
            played & pl.any_horizontal(pl.col(f"of_{s}") != pl.col(f"least_of_{s}") for s in "ab"),
            _("Two partners have different points."),
            _("Give both their side's score, and put a personal penalty under `penalty`."),
        ),
        (
            played & (pl.col("of_a").is_null() != pl.col("of_b").is_null()),
            _("One side has a score and the other has none."),
            _("Give both scores (0 if it scored nothing), or the incident that decided the table."),
        ),
    ]
    for condition, fault, cure in faults:
        is_new = condition.fill_null(False) & ~pl.col("faulty") & ~is_broken_up
        if (bad := tables.filter(is_new)).height:
            rows = seats.select("match", "file", "line").join(
                bad, on="match", maintain_order="left"
            )
            intake.refuse_clashes(rows, ["match"], fault, cure)
            tables = tables.with_columns(faulty=pl.col("faulty") | is_new)
    about = tables.select(
        "match", "faulty", "of_a", "of_b", seats=pl.when(~pl.col("bye"), ~is_broken_up).then(a + b)
    )
    of_side = pl.when(_ON["a"]).then("of_a").when(_ON["b"]).then("of_b")
    return looked_up(seats, about, ["match"]).with_columns(points=pl.coalesce("points", of_side))


def _near_strays(seats: pl.DataFrame) -> pl.Series:
    """The matches that a row with no round or table may belong to. Only that row is reported."""
    rows = seats.select("match", "event", "round", "table", "faulty", bye=IS_BYE)
    if not (rows["round"].has_nulls() or rows["faulty"].any()):
        return rows["match"].clear()
    no_round = pl.col("round").is_null() & pl.col("round").is_not_null().any().over("event")
    no_table = pl.col("table").is_null() & pl.col("faulty") & ~pl.col("bye")
    return pl.concat(
        rows.join(rows.filter(is_stray), on=["event", known], how="semi")["match"]
        for is_stray, known in ((no_round, "table"), (no_table, "round"))
    )


def numbered_matches(seats: pl.DataFrame, events: pl.DataFrame, intake: Intake) -> pl.DataFrame:
    """Checks who sits in each round, and gives the matches their final numbers."""
    _check_rounds(seats, events, intake)
    _check_modality(seats, events, intake)
    _check_nobody_twice(seats, intake)
    return _numbered(_with_byes_apart(seats), intake)


def _check_rounds(seats: pl.DataFrame, events: pl.DataFrame, intake: Intake) -> None:
    """An event's rows all have a round or all lack one, and no round is skipped."""
    rounds = seats.select("event", "round", "file", "line", "faulty")
    if 0 < seats["round"].null_count() < seats.height:
        has_none = pl.col("round").is_null()
        empty = rounds.filter(has_none, ~has_none.all().over("event"), ~pl.col("faulty"))
        intake.refuse_rows(
            empty.unique(maintain_order=True), _("The round is empty."), _("Fill it in.")
        )
    key = ["event", "round"]
    firsts = run_heads(rounds, key).drop_nulls("round").unique(key, keep="first").sort("round")
    before = pl.col("round").shift().over("event")
    intake.warn_rows(
        firsts.with_columns(before=before).filter(pl.col("round") > pl.col("before") + 1),
        _("Round {round} follows round {before}."),
        _("Check the number, and that no round is missing."),
    )
    intake.warn_rows(
        firsts.join(events.select("event", "rounds"), on="event").filter(
            pl.col("round") > pl.col("rounds")
        ),
        _("This is round {round}, but the event has {rounds} planned."),
        _("Check the number, or correct `rounds` in the events."),
    )


def _check_modality(seats: pl.DataFrame, events: pl.DataFrame, intake: Intake) -> None:
    """An individual event seats four at a table and a pairs event two. Teams do either."""
    sound = seats.lazy().filter(~pl.col("faulty")).drop_nulls("seats")
    counted = sound.group_by("event", "seats").len().sort("len", "seats").collect()
    usual = dict(counted.select("event", "seats").rows())
    for event, modality in events.select("event", "modality").rows():
        wanted = {"individual": 4, "pairs": 2}.get(modality, usual.get(event, 0))
        if counted.filter(pl.col("event") == event, pl.col("seats") != wanted).height:
            intake.refuse_clashes(
                sound.filter(pl.col("event") == event, pl.col("seats") != wanted).collect(),
                ["match"],
                _("This table has one entrant a side, but this event has two athletes.")
                if wanted == 4
                else _("This table has two athletes a side, but this event has one pair."),
                _("Check the entrants, and the event's modality."),
            )


def _check_nobody_twice(seats: pl.DataFrame, intake: Intake) -> None:
    # A plain log has no rounds, so there only one match can hold the same entrant twice.
    rows = seats.select(
        "event", "round", "entrant", "file", "line", turn=pl.coalesce("round", -pl.col("match"))
    ).drop_nulls("entrant")
    key = ["event", "turn", "entrant"]
    if rows.select(pl.struct(varying(rows, key)).hash().n_unique()).item() == rows.height:
        return
    twice = rows.filter(pl.len().over(key) > 1)
    cure = _("Correct the entrant or the round, or remove the row if it is a copy.")
    has_round = pl.col("round").is_not_null()
    in_rounds = twice.filter(has_round).with_columns(
        count=pl.col("entrant").n_unique().over("event", "round")
    )
    is_copy = (pl.col("count") > _MOST_SLIPS) & (pl.col("file").n_unique() > 1).over(
        "event", "round"
    )
    intake.refuse_clashes(
        in_rounds.filter(is_copy),
        ["event", "round"],
        _("{count} entrants are seated more than once in round {round}."),
        _(
            "If one sheet is a copy, remove it. If it is another round, give it that"
            " round's number."
        ),
    )
    fault = _("'{entrant}' is seated more than once in round {round}.")
    intake.refuse_clashes(in_rounds.filter(~is_copy), key, fault, cure)
    intake.refuse_clashes(twice.filter(~has_round), key, _("'{entrant}' has two seats."), cure)


def _with_byes_apart(seats: pl.DataFrame) -> pl.DataFrame:
    """Each bye is a match of its own, at no table. One row may have listed two."""
    if not seats["incident"].eq("bye").any():
        return seats
    second = IS_BYE & ~pl.col("match").is_first_distinct()
    return seats.with_columns(
        pl.when(~IS_BYE).then(pl.col("table", "side")), match=pl.col("match") * 2 + second
    )


def _numbered(seats: pl.DataFrame, intake: Intake) -> pl.DataFrame:
    """Numbers each event's matches by round and table, whatever the order of the rows."""
    place = ["event", "round", "table"]
    heads = run_heads(seats.select("match", *place, "file", "line"), ["match"])
    heads = heads.filter(pl.col("match").is_first_distinct())
    is_shared = pl.col("round").is_not_null() & (pl.len().over(varying(heads, place)) > 1)
    shared = heads.filter(is_shared)
    intake.warn_clashes(
        shared.drop_nulls("table"),
        place,
        _("Round {round} has more than one match at table {table}."),
        _("Check the table numbers. Each row counts as a match."),
    )
    firsts = (
        seats.join(shared, on="match", how="semi").group_by("match").agg(first=pl.min("entrant"))
    )
    in_round = pl.when(pl.col("round").is_not_null()).then("table")
    numbers = (
        heads.join(firsts, on="match", how="left")
        .sort("event", "round", in_round, "first", "match", nulls_last=True)
        .select("match", number=pl.int_range(1, pl.len() + 1).over("event"))
    )
    return looked_up(seats, numbers, ["match"]).with_columns(match="number").drop("number")
