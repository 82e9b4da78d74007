"""A final table as a federation prints it, with the athletes and entries that it implies."""

from dataclasses import dataclass

import polars as pl

from analytics.intake.intake import Intake
from analytics.intake.roster import Roster, with_id_and_name
from analytics.intake.rows import filled_down

_TEXTS = ("entrant", "pair", "team", "member_1", "member_2", "federation", "gender")
_FIGURES = ("place", "won", "lost", "effectiveness", "points_for")
_KEY = ["event", "entrant"]
_ALONE = pl.col("modality") == "individual"


@dataclass(frozen=True)
class FinalTables:
    places: pl.DataFrame
    entries: pl.DataFrame  # the members that the tables name
    roster: Roster


def shaped(rows: pl.DataFrame) -> pl.DataFrame:
    """One sheet's rows, with every column that `final_tables` reads."""
    rows = with_id_and_name(rows)
    return rows.with_columns(
        *(pl.lit(None, pl.String).alias(name) for name in _TEXTS if name not in rows),
        *(pl.lit(None, pl.Int64).alias(name) for name in _FIGURES if name not in rows),
    )


def final_tables(
    rows: pl.DataFrame, events: pl.DataFrame, roster: Roster, intake: Intake
) -> FinalTables:
    rows = rows.join(events.select("event", "modality"), on="event", maintain_order="left")
    rows = _with_entrants(rows.with_row_index("row"), has_athletes=bool(roster.ids))
    people, roster = _identified(_people(rows), roster, intake)
    alone = people.filter(_ALONE).select("row", entrant="athlete")
    places = rows.update(alone, on="row")
    intake.refuse_rows(
        places.filter(pl.col("entrant").is_null(), ~pl.col("faulty")),
        "This row names no entrant.",
        "Name them, or remove the row.",
    )
    entries = people.filter(~_ALONE).select(
        *_KEY, "athlete", "file", "line", team=pl.when(modality="teams").then("entrant")
    )
    return FinalTables(_one_row_each(places.drop_nulls("entrant")), entries, roster)


def _with_entrants(rows: pl.DataFrame, *, has_athletes: bool) -> pl.DataFrame:
    """Adds `group`: the name of a pair or team whose members may be listed beside it."""
    if not has_athletes:  # then `Participante` heads names
        is_name = _ALONE & pl.col("name").is_null()
        rows = rows.with_columns(
            name=pl.when(is_name).then("entrant").otherwise("name"),
            id=pl.coalesce("id", pl.when(_ALONE & ~is_name).then("entrant")),
        )
    group = (
        pl.when(modality="teams")
        .then(pl.coalesce("team", "pair"))
        .otherwise(pl.coalesce("pair", "team"))
    )
    rows = rows.with_columns(group=pl.when(~_ALONE).then(group))
    is_member = pl.col("name").is_not_null() & pl.col("place").is_null()
    rows = rows.with_columns(
        group=pl.when(is_member).then(filled_down("group").over("event")).otherwise("group")
    )
    both = pl.concat_str("member_1", "member_2", separator=" / ", ignore_nulls=True).replace(
        "", None
    )
    unnamed = pl.when(~_ALONE).then("federation")
    named = pl.coalesce("entrant", "group", "id", "name", both, unnamed)
    return rows.with_columns(entrant=named, written="entrant")


def _people(rows: pl.DataFrame) -> pl.DataFrame:
    """A row for each person whom the tables name, and not merely refer to by id."""
    label = pl.coalesce("name", "group")
    slashed = pl.when(label.str.contains(r"\pL{2}.*/.*\pL{2}")).then(label.str.split("/"))
    beside_group = pl.col("group").is_not_null() & pl.col("name").is_not_null()
    names = pl.coalesce(
        pl.when(_ALONE).then(pl.concat_list("name")),
        pl.when(pl.col("member_1").is_not_null()).then(pl.concat_list("member_1", "member_2")),
        slashed,
        pl.when(beside_group).then(pl.concat_list("name")),
    )
    return (
        rows.filter(~_ALONE | pl.col("name").is_not_null())
        .with_columns(
            name=names, id=pl.when(_ALONE | (beside_group & slashed.is_null())).then("id")
        )
        .drop_nulls("name")
        .explode("name")
        .with_columns(pl.col("name").str.strip_chars().replace("", None))
        .drop_nulls("name")
        .with_columns(
            federation=pl.col("federation").drop_nulls().first().over(_KEY).pipe(_own_first)
        )
    )


def _own_first(of_group: pl.Expr) -> pl.Expr:
    return pl.coalesce("federation", pl.when(~_ALONE).then(of_group))


def _identified(
    people: pl.DataFrame, roster: Roster, intake: Intake
) -> tuple[pl.DataFrame, Roster]:
    """Adds each person's `athlete`, enlisting those whom the roster lacks."""

    def found(known: Roster) -> pl.Series:
        ids = []
        for own, name, federation in people.select("id", "name", "federation").rows():
            same = [own] if own else known.named(name, federation) or [name] * (not federation)
            ids.append(same[0] if len(same) == 1 and same[0] in known.ids else None)
        return pl.Series("athlete", ids, pl.String)

    people = people.with_columns(found(roster), written=pl.when(_ALONE).then("written"))
    # Beside a list of athletes, an `entrant` column holds ids, and the names are only a courtesy.
    if roster.ids:
        people = people.filter(pl.col("written").is_null())
    new = people.filter(pl.col("athlete").is_null())
    key = pl.coalesce("id", pl.col("name").str.to_lowercase())
    new = new.filter(pl.struct(key, "federation").is_first_distinct())
    if roster.ids:
        fault = "'{name}' is not among the athletes, and is added to them."
        intake.warn_rows(new, fault, "If they are listed under another spelling, use that.")
    roster = roster.enlisting(new.drop("athlete"))
    return people.with_columns(pl.coalesce(found(roster), "name").alias("athlete")), roster


def _one_row_each(places: pl.DataFrame) -> pl.DataFrame:
    """A pair or team may have a row for each member, with its figures once or on every row."""
    by_members = pl.col("group").is_not_null() & pl.col("name").is_not_null()
    shared = pl.col(*_FIGURES, "federation")
    filled = places.with_columns(
        pl.when(by_members).then(shared.forward_fill().over(_KEY)).otherwise(shared)
    )
    kept = filled.filter(~by_members | pl.struct(*_KEY, "place").is_first_distinct())
    # `VEN / DOM` is no federation: a mixed pair's members say whose medal it is.
    return kept.with_columns(pl.when(~pl.col("federation").str.contains("/")).then("federation"))


def check_places(places: pl.DataFrame, events: pl.DataFrame, intake: Intake) -> None:
    place = pl.col("place")
    sized = places.join(events.select("event", "field_size"), on="event", maintain_order="left")
    ranked = sized.with_columns(due=place.rank("min").over("event"), listed=pl.len().over("event"))
    intake.refuse_rows(
        ranked.filter(place > pl.col("field_size")),
        "Place {place} is beyond the event's field of {field_size}.",
        "Correct the place, or `field_size` in the events.",
    )
    intake.warn_rows(
        ranked.filter(place < pl.col("due")).sort("place").unique("event", keep="first"),
        "This is place {place}, although the entrants above it would make it place {due}.",
        "Shared places are counted 1, 2, 2, 4. The places are used as written.",
    )
    is_between = place.forward_fill().is_not_null() & place.backward_fill().is_not_null()
    skipped = place.backward_fill() > place.forward_fill() + 1
    intake.warn_rows(
        ranked.filter(place.is_null(), (is_between & skipped).over("event")),
        "'{entrant}' has no place, and so is unplaced.",
        "If they share the place above, write it on this row too.",
    )
