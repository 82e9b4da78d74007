"""Simulated events as the facts of a championship, labelled invented.

The simulator's own classification goes in `places`, so an audit compares it with the engine's.
"""

from datetime import date

import numpy as np
import polars as pl

from analytics.analysis.simulation.match import Wholes
from analytics.analysis.simulation.swiss import Events
from analytics.facts.championship import ATHLETES, CHAMPIONSHIP, ENTRIES, EVENTS, PLACES, RESULTS
from analytics.facts.document import Facts
from analytics.rulebook.classification import ClassificationRules
from analytics.rules.classification import recording

# Long ago and at a level with no weight, so that a stray import cannot change a ranking.
_DAY, _LEVEL = date(2000, 1, 1), "simulated"


def invented_championship(
    events: Events, count: int, name: str, rules: ClassificationRules
) -> Facts:
    """The first `count` of `events`, which kept their rounds."""
    system, entrants = events.system, events.strength.shape[1]
    names = pl.Series("event", [f"event-{number}" for number in range(1, count + 1)])
    members = _members(entrants, system.seats)

    def named(rows: pl.DataFrame) -> pl.DataFrame:
        who = pl.col("who")
        return rows.filter(who < count * entrants).with_columns(
            event=pl.lit(names).gather(who // entrants), entrant=_id(who % entrants + 1)
        )

    about = {"name": f"Invented: {name}", "level": _LEVEL, "start": _DAY, "end": _DAY}
    tables = {
        CHAMPIONSHIP: pl.DataFrame([about | {"invented": True}]),
        EVENTS: names.to_frame().with_columns(
            modality=pl.lit("pairs" if system.seats == 2 else "individual"),
            goal=system.format.goal,
            rounds=system.format.rounds,
            order=pl.int_range(1, count + 1),
        ),
        ATHLETES: members.select(
            "athlete", name=pl.format("Invented {}", "athlete"), federation=pl.lit("SIM")
        ),
        ENTRIES: names.to_frame().join(members, how="cross"),
        RESULTS: _numbered(named(_results(events))),
        PLACES: named(_places(events)),
    }
    own = pl.lit(name).alias("championship")
    facts = {table: table.conform(rows.with_columns(own)) for table, rows in tables.items()}
    return recording(Facts(facts), rules)


def _id(number: pl.Expr) -> pl.Expr:
    return pl.format("sim-{}", number.cast(pl.String).str.zfill(4))


def _members(entrants: int, seats: int) -> pl.DataFrame:
    """The order of the simulator's draw becomes the seeding."""
    units = pl.select(seed=pl.int_range(1, entrants + 1)).with_columns(entrant=_id(pl.col("seed")))
    letters = pl.DataFrame({"letter": ["a", "b"] if seats == 2 else [""]})
    return units.join(letters, how="cross").with_columns(athlete=pl.concat_str("entrant", "letter"))


def _results(events: Events) -> pl.DataFrame:
    matches, parts = events.system.outcomes.matches, []
    for number, played in enumerate(events.rounds, 1):
        event, seat, table = (axis.ravel() for axis in np.indices(played.seated.shape))
        on_a, outcome = seat < events.system.seats // 2, played.outcomes[event, table]
        seated = {
            "who": played.seated.ravel(),
            "table": table + 1,
            "side": np.where(on_a, "a", "b"),
            "points": np.where(on_a, matches.points_a[outcome], matches.points_b[outcome]),
        }
        byes = pl.DataFrame({"who": played.byes.ravel()}).with_columns(incident=pl.lit("bye"))
        parts += [rows.with_columns(round=number) for rows in (pl.DataFrame(seated), byes)]
    return pl.concat(parts, how="diagonal_relaxed")


def _numbered(results: pl.DataFrame) -> pl.DataFrame:
    ordered = results.sort("event", "round", "table", "side", "entrant", nulls_last=True)
    opens = pl.struct("round", "table").is_first_distinct() | pl.col("table").is_null()
    return ordered.with_columns(match=opens.cum_sum().over("event"))


def _places(events: Events) -> pl.DataFrame:
    table = events.final_table()
    first: Wholes = np.arange(len(table.numbers))[:, None] * table.numbers.shape[1]
    columns = {"who": table.numbers + first, "place": table.places, "lost": table.lost}
    return pl.DataFrame({name: values.ravel() for name, values in columns.items()}).with_columns(
        won=events.system.format.rounds - pl.col("lost")
    )
