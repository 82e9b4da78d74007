"""Invented results of any size, seated at random, with a sprinkling of penalties and incidents."""

import numpy as np
import polars as pl

ROUNDS = 15


def results(athletes, seed=0):
    """One row an athlete a round. `athletes` is a multiple of four."""
    random, rows = np.random.default_rng(seed), athletes * ROUNDS
    winners, losers = random.integers(200, 260, rows // 4), random.integers(0, 200, rows // 4)
    incidents = random.choice(4, rows, p=[0.994, 0.004, 0.001, 0.001])
    seat = pl.int_range(pl.len())
    return pl.DataFrame(
        {
            "entrant": np.concatenate([random.permutation(athletes) for _ in range(ROUNDS)]),
            "points": np.column_stack([winners, winners, losers, losers]).ravel(),
            "penalty": random.choice([0, 40], rows, p=[0.99, 0.01]),
            "incident": pl.Series([None, "absent", "red", "sheet_error"]).gather(incidents),
        }
    ).select(
        round=seat // athletes + 1,
        table=seat % athletes // 4 + 1,
        side=pl.when(seat % 4 < 2).then(pl.lit("a")).otherwise(pl.lit("b")),
        entrant="entrant",
        points="points",
        penalty=pl.col("penalty").replace(0, None),
        incident="incident",
    )


def write_championship(folder, athletes, seed=0, among=None):
    """A world championship of one individual event, named after its folder.

    Its athletes are drawn from `among` people.
    """
    folder.mkdir(parents=True)
    day = f"{2022 + seed % 4}-{1 + seed % 12:02}-{1 + seed % 28:02}"
    about = {"championship": folder.name, "name": folder.name, "level": "world", "invented": "yes"}
    drawn = pl.Series(np.random.default_rng(seed).permutation(among or athletes)[:athletes])
    number = pl.lit(drawn)
    tables = {
        "championship": pl.DataFrame([about | {"start": day, "end": day}]),
        "events": pl.DataFrame([{"event": "main", "modality": "individual", "rounds": ROUNDS}]),
        "athletes": pl.select(
            athlete=number,
            name=pl.format("Invented Athlete {}", number),
            federation=pl.format("F{}", number % 18),
        ),
        "results": results(athletes, seed).with_columns(
            event=pl.lit("main"), entrant=number.gather("entrant")
        ),
    }
    for name, table in tables.items():
        table.write_csv(folder / f"{name}.csv")
    return folder
