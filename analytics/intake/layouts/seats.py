"""Results in any layout as seats: one row an entrant a match.

A frame of seats has the columns of `SEAT`. `match` is a provisional number in row order, and
`penalty` is as written. It has further columns only where a file gave them: `pair` (its name),
`name` (written beside an id), `side_penalty` and `side_incident` (written for a whole side),
`points_against`, `card`, `goal`, and the `OWN_FIGURES`.
"""

from collections.abc import Collection, Sequence

import polars as pl

from analytics.facts.consecutive_rows import first_rows
from analytics.intake.cells.words import numbered
from analytics.intake.context import Intake
from analytics.intake.layouts.forms import (
    BY_ENTRANT,
    MIS_TORNEOS,
    OWN_FIGURES,
    SDR,
    SEATS,
    SheetLayout,
    header_list,
)
from analytics.language import _

SEAT = pl.Schema(
    {
        **dict.fromkeys(("event", "side", "entrant", "penalty", "incident", "team"), pl.String()),
        **dict.fromkeys(("match", "round", "table", "points"), pl.Int64()),
        "file": pl.String(),
        "line": pl.Int64(),
        "faulty": pl.Boolean(),
    }
)
IS_BYE = pl.col("incident").eq_missing("bye")

_OPTIONAL = ("pair", "name", "points_against", "card", "goal", *OWN_FIGURES)
_NOTHING = pl.lit(None, pl.String)


def seats_of(
    rows: pl.DataFrame, layout: SheetLayout, intake: Intake, stand_ins: Collection[str] = ()
) -> pl.DataFrame:
    """An entrant such as `BYE 2` is nobody, unless it is one of the `stand_ins`."""
    if layout is MIS_TORNEOS:
        rows = _with_sides_and_incidents(rows, intake)
    if layout in (MIS_TORNEOS, SDR):
        rows = _unplayed_as_pending(rows, intake)
    if layout in (MIS_TORNEOS, BY_ENTRANT):
        rows = _completed(_with_entrant_and_side(rows))
        return _by_entrant(_without_bye_rows(rows, stand_ins), intake)
    rows = _with_entrants(_without_unused_tables(rows, intake), stand_ins)
    return _completed(_by_table(_with_byes(rows, intake), intake))


def all_seats(sheets: Sequence[pl.DataFrame]) -> pl.DataFrame:
    """The seats of several sheets, with no match number in two of them."""
    apart = [seats.with_columns(pl.col("match") + n * 2**32) for n, seats in enumerate(sheets)]
    return pl.concat(apart, how="diagonal") if apart else pl.DataFrame(schema=SEAT)


def _byes(names: pl.Series, stand_ins: Collection[str]) -> list[str]:
    return [name for name in numbered(names, "bye") if name not in stand_ins]


def _without_bye_rows(rows: pl.DataFrame, stand_ins: Collection[str]) -> pl.DataFrame:
    """Where a whole side is written as `BYE`, the other side has the bye."""
    if not (byes := _byes(rows["entrant"], stand_ins)):
        return rows
    table, is_nobody = ("event", "round", "table", "match"), pl.col("entrant").is_in(byes)
    has_bye = is_nobody.any().over(table) & (
        pl.col("side").filter(~is_nobody).n_unique() == 1
    ).over(table)
    return rows.with_columns(
        incident=pl.when(has_bye).then(pl.lit("bye")).otherwise("incident")
    ).filter(~is_nobody.fill_null(False))


def _given(rows: pl.DataFrame, name: str) -> pl.Expr:
    return pl.col(name) if name in rows else pl.lit(None)


def _completed(rows: pl.DataFrame) -> pl.DataFrame:
    return rows.with_columns(
        _given(rows, name).cast(dtype).alias(name) for name, dtype in SEAT.items()
    )


def _by_entrant(rows: pl.DataFrame, intake: Intake) -> pl.DataFrame:
    rows = rows.select(*SEAT, *(name for name in _OPTIONAL if name in rows))
    if rows["match"].null_count() < rows.height:
        rows = rows.sort("match", nulls_last=True, maintain_order=True)
    lacking = {
        "entrant": pl.col("entrant").is_null(),
        "table": pl.col("table").is_null() & pl.col("match").is_null() & ~IS_BYE,
        "side": pl.col("side").is_null() & ~IS_BYE,
    }
    for name, is_empty in lacking.items():
        cure = (
            _("Fill it in.") if name == "entrant" else _("Fill it in, or give the incident `bye`.")
        )
        intake.refuse_rows(
            rows.filter(is_empty, ~pl.col("faulty")),
            _("The cell under {column} is empty.", column=header_list([name])),
            cure,
        )
    first_row = first_rows(rows.select("event", "round", "table", "match", IS_BYE))
    return rows.with_columns(
        match=pl.when(IS_BYE).then(pl.int_range(pl.len())).otherwise(first_row),
        faulty=pl.any_horizontal("faulty", *lacking.values()),
    )


def _with_entrant_and_side(rows: pl.DataFrame) -> pl.DataFrame:
    """`Pareja` may head the entrant, the side (A or B), or the pair that an athlete is in."""
    if "entrant" not in rows:
        rows = rows.rename({"name" if "name" in rows else "pair": "entrant"})
    if "pair" not in rows or "side" in rows:
        return rows
    sides = {"A": "a", "B": "b", "a": "a", "b": "b", "1": "a", "2": "b"}
    if set(rows["pair"].unique()) <= {*sides, None}:
        return rows.with_columns(side=pl.col("pair").replace(sides)).drop("pair")
    table = [name for name in ("event", "round", "table", "match") if name in rows]
    is_first = pl.col("pair") == pl.col("pair").min().over(table)
    return rows.with_columns(side=is_first.replace_strict({True: "a", False: "b"}, default=None))


def _with_sides_and_incidents(rows: pl.DataFrame, intake: Intake) -> pl.DataFrame:
    """In an export of MisTorneos, seats 1 and 2 play 3 and 4, and table 0 is a bye."""
    is_bye, is_absent = pl.col("table") == 0, _given(rows, "no_show").cast(pl.Boolean)
    intake.warn_rows(
        rows.filter(is_bye & is_absent),
        _("'{entrant}' is a no-show at table 0, and is given the bye."),
        _("If no bye was earned, remove the row."),
    )
    incident = (
        pl.when(is_bye)
        .then(pl.lit("bye"))
        .when(_given(rows, "card").cast(pl.String).is_in(["red", "black"]))
        .then(pl.lit("red"))
        .when(is_absent)
        .then(pl.lit("absent"))
    )
    side = pl.col("seat").replace_strict({1: "a", 2: "a", 3: "b", 4: "b"}, default=None)
    is_seatless = side.is_null() & ~is_bye.fill_null(False) & ~pl.col("faulty")
    intake.refuse_rows(
        rows.filter(is_seatless), _("This row has no seat from 1 to 4."), _("Correct it.")
    )
    return rows.with_columns(incident=incident, side=side, faulty=pl.col("faulty") | is_seatless)


def _unplayed_as_pending(rows: pl.DataFrame, intake: Intake) -> pl.DataFrame:
    """MisTorneos and SDR write 0 to 0 for a table that has no result yet."""
    table = [name for name in ("event", "round", "table") if name in rows]
    if "points_a" in rows:
        scores = pl.col("points_a", "points_b")
        unplayed = pl.all_horizontal(scores == 0)
    else:
        scores = pl.col("points", "points_against")
        unplayed = (pl.all_horizontal(scores == 0) & pl.col("incident").is_null()).all().over(table)
    intake.warn_clashes(
        rows.filter(unplayed),
        table or ["line"],
        _("This table stands at 0 to 0, so it is taken as not yet played."),
        _("If it is over, enter its result."),
    )
    return rows.with_columns(pl.when(~unplayed.fill_null(False)).then(scores))


def _by_table(rows: pl.DataFrame, intake: Intake) -> pl.DataFrame:
    for name, allowed in (("penalty", ["0", "0%"]), ("incident", ["bye", "sheet_error"])):
        if name in rows:
            intake.refuse_rows(
                rows.filter(~pl.col(name).is_in(allowed)).with_columns(text=name),
                _("The penalty or incident '{text}' does not say whose it is."),
                _(
                    "Put it in a column such as {columns}.",
                    columns=header_list([f"{name}_a", f"{name}_a1"]),
                ),
            )
    rows = rows.with_columns(match=pl.int_range(pl.len()))
    seats = pl.concat((_seat(rows, seat) for seat in SEATS if seat in rows), how="diagonal")
    vacant = seats.filter(pl.col("entrant").is_null())
    has_trouble = ~pl.col("penalty").is_in(["0", "0%"]) | (pl.col("incident") != "bye")
    intake.refuse_rows(
        vacant.filter(has_trouble, ~pl.col("faulty")),
        _("A penalty or an incident is given for an empty seat."),
        _("Name the entrant, or move it to the right column."),
    )
    return seats.drop_nulls("entrant")


def _without_unused_tables(rows: pl.DataFrame, intake: Intake) -> pl.DataFrame:
    """A sheet may have rows numbered in advance for tables that were not used."""
    content = pl.exclude(
        "championship", "event", "goal", "round", "table", "file", "line", "faulty"
    )
    is_unused = pl.all_horizontal(content.is_null()) & ~pl.col("faulty")
    if (unused := rows.filter(is_unused)).is_empty():
        return rows
    fault = _("A row that has only a round or a table is ignored.")
    intake.warn_clashes(unused, ["faulty"], fault, _("If a match was played there, enter it."))
    return rows.filter(~is_unused)


def _with_entrants(rows: pl.DataFrame, stand_ins: Collection[str]) -> pl.DataFrame:
    """Puts a fixed pair in its side's first seat, and empties a seat that names nobody."""
    # With no column of ids, the entrant is the column of names, or else the column of teams.
    rows = rows.rename({f"name_{s}": s for s in SEATS if s not in rows}, strict=False)
    for stem in ("name", "team"):
        vacant = (side for side in "ab" if side not in rows and f"{side}1" not in rows)
        rows = rows.rename({f"{stem}_{side}": side for side in vacant}, strict=False)
    names = [name for name in ("a", "b", *SEATS) if name in rows]
    distinct = pl.concat(rows[name].unique() for name in names).drop_nulls()
    byes = _byes(distinct, stand_ins)
    rows = rows.with_columns(rests=pl.any_horizontal(pl.col(names).is_in(byes)).fill_null(False))
    if nobody := {*byes, *distinct.filter(distinct.str.contains("^[-–—]+$"))}:
        rows = rows.with_columns(pl.col(names).replace(list(nobody), None))
    for side in "ab":
        first = pl.coalesce(*(name for name in (f"{side}1", side) if name in rows), _NOTHING)
        rows = rows.with_columns(first.alias(f"{side}1"))
    return rows


def _with_byes(rows: pl.DataFrame, intake: Intake) -> pl.DataFrame:
    """Sets `rests` where a row is a bye: it says so, and has entrants on only one side."""
    incidents = [name for name in rows.columns if name.startswith("incident")]
    says_bye = pl.any_horizontal("rests", *(pl.col(name).eq_missing("bye") for name in incidents))
    a, b = (pl.any_horizontal(pl.col(f"^{side}[12]$").is_not_null()) for side in "ab")
    is_empty, has_opponent, is_sound = ~a & ~b, says_bye & a & b, ~pl.col("faulty")
    intake.refuse_rows(
        rows.filter(is_empty, is_sound),
        _("This row names no entrant."),
        _("Name them, or remove the row."),
    )
    intake.refuse_rows(
        rows.filter(has_opponent, is_sound),
        _("This bye has an opponent."),
        _("Remove the opponent or the bye. A player who only fills a seat is a stand_in."),
    )
    lead = pl.col("points_a") - pl.col("points_b")
    intake.warn_rows(
        rows.filter("rests", (a & ~b & (lead < 0)) | (b & ~a & (lead > 0))),
        _("This is read as a bye, although the side that is nobody has the higher score."),
        _("If that side is a real entrant, give it another name."),
    )
    faulty = pl.any_horizontal("faulty", is_empty, has_opponent)
    return rows.with_columns(rests=says_bye & (a ^ b), faulty=faulty)


def _seat(rows: pl.DataFrame, seat: str) -> pl.DataFrame:
    side, is_first = seat[0], seat[1] == "1"

    def given(*names: str) -> pl.Expr:
        return pl.coalesce(*(name for name in names if name in rows), _NOTHING)

    at_table = pl.when(pl.col(seat).is_not_null() & (given("incident") == "sheet_error"))
    columns = {
        "side": pl.lit(side),
        "entrant": pl.col(seat),
        "points": pl.col(f"points_{side}"),
        "penalty": given(f"penalty_{seat}"),
        "incident": pl.when("rests")
        .then(pl.lit("bye"))
        .otherwise(pl.coalesce(at_table.then(given("incident")), given(f"incident_{seat}"))),
        "team": given(f"team_{seat}", f"team_{side}"),
    }
    if label := next((n for n in (f"name_{seat}", f"name_{side}") if n in rows), None):
        columns["name"] = pl.col(label)
    if side in rows and f"{side}2" in rows:
        columns["pair"] = pl.col(side)
    for name in ("penalty", "incident"):
        if f"{name}_{side}" in rows and is_first:
            of_side = pl.col(f"{name}_{side}")
            if f"{side}2" in rows or f"{name}_{seat}" in rows:
                columns[f"side_{name}"] = pl.when(~pl.col("rests")).then(of_side)
            else:
                columns[name] = pl.coalesce(columns[name], of_side)
    columns |= {name: pl.col(f"{name}_{side}") for name in OWN_FIGURES if f"{name}_{side}" in rows}
    shared = (name for name in ("event", "goal", "round", "table") if name in rows)
    return rows.select(*shared, "match", "file", "line", "faulty", **columns)
