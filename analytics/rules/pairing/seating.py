"""Who sits where in a round, and that seating in the two layouts of a results file."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import polars as pl


@dataclass(frozen=True, eq=False)
class Unit:
    """What pairing knows of an athlete or a fixed pair."""

    id: str
    entrant: str  # its team, or else itself
    country: str | None = None
    won: int = 0
    byes: int = 0
    opponents: frozenset[str] = frozenset()
    partners: frozenset[str] = frozenset()


# The seats of one table: side a's, then side b's.
Seats = tuple[Unit, ...]


def sides(seats: Sequence[Unit]) -> tuple[Sequence[Unit], Sequence[Unit]]:
    half = len(seats) // 2
    return seats[:half], seats[half:]


def compatriots(one: Unit, other: Unit) -> bool:
    return one.country is not None and one.country == other.country


def compatriot_sides(tables: Iterable[Seats]) -> int:
    """How many sides have both partners from one country."""
    return sum(compatriots(*side) for seats in tables for side in sides(seats) if len(side) == 2)


@dataclass(frozen=True)
class Seating:
    tables: Sequence[Seats]
    byes: Sequence[Unit]

    def with_last(self, entrant: str | None) -> "Seating":
        """The same matches, with those of `entrant` moved to the last tables."""
        tables = sorted(self.tables, key=lambda seats: any(u.entrant == entrant for u in seats))
        return Seating(tables, self.byes)


_SEATS = pl.Schema(
    {"entrant": pl.String(), "table": pl.Int64(), "side": pl.String(), "team": pl.String()}
)


def by_entrant(seating: Seating) -> pl.DataFrame:
    """`entrant`, `table`, `side`, `team` and `incident`: table 1 first, and byes last."""
    seated = [
        (unit.id, table, name, unit.entrant)
        for table, seats in enumerate(seating.tables, 1)
        for name, side in zip("ab", sides(seats), strict=True)
        for unit in side
    ]
    byes = [(unit.id, None, None, unit.entrant) for unit in seating.byes]
    rows = pl.DataFrame([*seated, *byes], _SEATS, orient="row")
    return rows.with_columns(incident=pl.when(pl.col("table").is_null()).then(pl.lit("bye")))


def by_table(results: pl.DataFrame, *, seats: int) -> pl.DataFrame:
    """The same `results`, numbered by `match`, with a row a table instead of a row an entrant."""
    names = ("a1", "a2", "b1", "b2") if seats == 4 else ("a", "b")
    side = pl.col("side").fill_null("a")
    nth = pl.int_range(1, pl.len() + 1).over("event", "match", "side").cast(pl.String)

    def of(seat: str, column: str) -> pl.Expr:
        return pl.col(column).filter(pl.col("seat") == seat).first()

    return (
        results.with_columns(seat=side + nth if seats == 4 else side)
        .group_by("event", "match", maintain_order=True)
        .agg(
            pl.col("round", "table").first(),
            *(of(seat, "entrant").alias(seat) for seat in names),
            points_a=of(names[0], "points"),
            points_b=of(names[-1], "points"),
            **{
                f"{column}_{seat}": of(seat, column)
                for column in ("penalty", "incident")
                for seat in names
            },
        )
        .drop("match")
    )
