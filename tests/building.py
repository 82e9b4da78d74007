"""Facts built in memory, for tests of the rules. Every athlete in the tests is invented."""

import io

import polars as pl

from analytics.facts.championship import ATHLETES, CHAMPIONSHIP, ENTRIES, EVENTS, PLACES, RESULTS
from analytics.facts.document import Document, Facts, tables_of
from analytics.rulebook.loading import built_in, overlaid
from analytics.rulebook.overlay import Overlay
from analytics.rules.calculation import Calculation
from analytics.store.store import Store


def rulebook(**sections):
    """The built-in book with changes: `rulebook(ranking={"per_win": 2})`."""
    return overlaid(built_in(), [Overlay("test.toml", sections)])


def rows(table, given, **constants):
    """A declared table from CSV text or a list of dicts; `constants` fill the columns left out."""
    if isinstance(given, str):
        text = "\n".join(line.strip() for line in given.strip().splitlines())
        frame = pl.read_csv(io.StringIO(text), infer_schema=False)
    else:
        frame = pl.DataFrame(given, infer_schema_length=None)
    if frame.is_empty():
        return Facts()[table]
    for name, dtype in frame.schema.items():
        if dtype == pl.String and table.schema[name] == pl.Boolean:
            frame = frame.with_columns(pl.col(name) == "true")
        elif dtype == pl.String and table.schema[name] == pl.Date:
            frame = frame.with_columns(pl.col(name).str.to_date("%Y-%m-%d"))
    filled = {name: pl.lit(value) for name, value in constants.items() if name not in frame}
    source = {"file": pl.lit(f"{table.name}.csv"), "line": pl.int_range(2, pl.len() + 2)}
    return table.conform(frame.with_columns(**filled, **source))


def match(round, a, b, points_a=None, points_b=None, *, penalty=None, incident=None):
    """One table. A side is "P1", or "A B" for partners; the last two are keyed by entrant."""
    return [
        {
            "round": round,
            "side": side,
            "entrant": entrant,
            "points": points,
            "penalty": (penalty or {}).get(entrant, 0),
            "incident": (incident or {}).get(entrant),
        }
        for side, entrants, points in (("a", a, points_a), ("b", b, points_b))
        for entrant in entrants.split()
    ]


def bye(round, entrant):
    return [{"round": round, "entrant": entrant, "incident": "bye"}]


def championship(*matches, id="cup", level="world", end="2025-06-01", start=None, event=(), **more):
    """A championship whose one event, "main", holds `matches`.

    `event` overrides that event's columns, and `more` gives any other table by name. Athletes who
    are not listed are made up from the ids used.
    """
    about = {"name": id, "level": level, "start": start or end, "end": end}
    seats, tables_in_round = [], {}
    for number, seated in enumerate(matches, 1):
        round = seated[0]["round"]
        table = tables_in_round[round] = tables_in_round.get(round, 0) + 1
        seats += [{"match": number, "table": table, **seat} for seat in seated]
    given = {
        "championship": [about],
        "events": [{"modality": "individual", "order": 1, **dict(event)}],
        "results": seats,
        **more,
    }
    declared = {table.name: table for table in tables_of("championship")}
    facts = Facts(
        {
            declared[name]: rows(declared[name], content, championship=id, event="main")
            for name, content in given.items()
        }
    )
    return facts if "athletes" in more else facts.replacing(ATHLETES, _made_up_athletes(facts, id))


def _made_up_athletes(facts, id):
    entrants = {*facts[RESULTS]["entrant"]}
    if "teams" not in facts[EVENTS]["modality"]:
        entrants |= {*facts[PLACES]["entrant"]}
    athletes = sorted(entrants - {*facts[ENTRIES]["entrant"]} | {*facts[ENTRIES]["athlete"]})
    listed = [{"athlete": one, "name": f"Athlete {one}", "federation": "VEN"} for one in athletes]
    return rows(ATHLETES, listed, championship=id)


def calculate(*championships, **sections):
    return Calculation(Facts.concat(championships), rulebook(**sections))


def store_with(path, *championships):
    """Commits `championships` to the store at `path` as one revision, and returns `path`."""
    store = Store(path)
    documents = [
        Document("championship", facts[CHAMPIONSHIP]["championship"].item(), facts)
        for facts in championships
    ]
    store.commit(documents, after=store.revision(), action="import", reason=None)
    return path


def contents(facts):
    """The rows of each table that has any, whatever their order and wherever they were read."""
    filled = (table for table, rows in facts.tables.items() if rows.height)
    return {(table.document, table.name): facts.content(table).rows() for table in filled}
