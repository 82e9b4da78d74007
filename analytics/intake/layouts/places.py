"""A final table as a federation prints it, with the athletes and entries that it implies."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import polars as pl

from analytics.facts.championship import ENTRIES, EVENTS
from analytics.facts.document import Facts
from analytics.intake.cells.federations import federation_code
from analytics.intake.cells.words import halves_of, members_in, name_key, words_of
from analytics.intake.checks.names import warn_of_made_up_names
from analytics.intake.context import Intake
from analytics.intake.layouts.forms import MEMBERS
from analytics.intake.layouts.roster import Roster, id_and_name
from analytics.intake.layouts.rows import filled_down
from analytics.language import _
from analytics.rules.match import PIPS_IN_A_SET

_TEXTS = ("entrant", "pair", "team", *MEMBERS, "federation", "gender")
_FIGURES = ("place", "won", "lost", "effectiveness", "points_for")
_KEY = ["event", "entrant"]
_ALONE = pl.col("modality") == "individual"
# More matches than this, in one event, are likelier to be a column of points.
_MOST_MATCHES = 100
_PERSON = ("id", "name", "federation")


@dataclass(frozen=True)
class FinalTables:
    places: pl.DataFrame
    entries: pl.DataFrame  # the members that the tables name
    roster: Roster


def in_one_frame(sheets: Sequence[pl.DataFrame]) -> pl.DataFrame:
    """The rows of several sheets, with every column that `final_tables` reads."""
    rows = pl.concat(map(id_and_name, sheets), how="diagonal")
    return rows.with_columns(
        *(pl.lit(None, pl.String).alias(name) for name in _TEXTS if name not in rows),
        *(pl.lit(None, pl.Int64).alias(name) for name in _FIGURES if name not in rows),
    )


def final_tables(rows: pl.DataFrame, facts: Facts, roster: Roster, intake: Intake) -> FinalTables:
    events, entries = facts[EVENTS], facts[ENTRIES]
    rows = rows.join(events.select("event", "modality"), on="event", maintain_order="left")
    rows = _with_entrants(rows.with_row_index("row"), has_athletes=bool(roster.ids))
    people, roster = _identified(_people_in(rows, roster), roster, intake)
    alone = people.filter(_ALONE).select("row", entrant="athlete")
    places = rows.update(alone, on="row").update(_entered(people, entries), on="row")
    intake.refuse_rows(
        places.filter(pl.col("entrant").is_null(), ~pl.col("faulty")),
        _("This row names no entrant."),
        _("Name them, or remove the row."),
    )
    members = people.filter(~_ALONE).select(
        *_KEY, "athlete", "file", "line", team=pl.when(modality="teams").then("entrant")
    )
    return FinalTables(_one_row_each(places.drop_nulls("entrant")), members, roster)


def _entered(people: pl.DataFrame, entries: pl.DataFrame) -> pl.DataFrame:
    """The rows whose people are all entered as one athlete or pair, with that `entrant`."""
    units = entries.select("event", "athlete", unit="entrant")
    found = people.filter(pl.col("modality") != "teams").join(
        units, on=["event", "athlete"], how="left"
    )
    by_row = found.group_by("row").agg(entrant=pl.first("unit"), units=pl.n_unique("unit"))
    return by_row.filter(units=1).drop("units")


def _with_entrants(rows: pl.DataFrame, *, has_athletes: bool) -> pl.DataFrame:
    """Adds `group`: the name of a pair or team whose members may be listed beside it."""
    entrant, name = pl.col("entrant"), pl.col("name")
    if has_athletes:  # then `entrant` holds ids, and a name beside one is ignored
        rows = rows.with_columns(name=pl.when(~_ALONE | entrant.is_null()).then(name))
    else:
        may_be_people = (pl.col("modality") == "pairs") & pl.col("federation").is_not_null()
        rows = rows.with_columns(
            pair=pl.coalesce("pair", pl.when(may_be_people, name.is_null()).then(entrant)),
            name=pl.coalesce(name, pl.when(_ALONE).then(entrant)),
            id=pl.coalesce("id", pl.when(_ALONE & name.is_not_null()).then(entrant)),
        )
    # Beside both members of a pair, `Equipo` is only their club.
    has_both = name.str.contains("/").fill_null(False) | pl.col("member_1").is_not_null()
    group = (
        pl.when(modality="teams")
        .then(pl.coalesce("team", "pair"))
        .otherwise(pl.coalesce("pair", pl.when(~has_both).then("team")))
    )
    rows = rows.with_columns(group=pl.when(~_ALONE).then(group))
    is_member = pl.col("name").is_not_null() & pl.col("place").is_null()
    rows = rows.with_columns(
        group=pl.when(is_member).then(filled_down("group").over("event")).otherwise("group")
    )
    both = pl.concat_str(MEMBERS, separator=" / ", ignore_nulls=True).replace("", None)
    unnamed = pl.when(~_ALONE).then("federation")
    return rows.with_columns(entrant=pl.coalesce("entrant", "group", "id", "name", both, unnamed))


def _one_row_each(places: pl.DataFrame) -> pl.DataFrame:
    """A pair or team may have a row for each member, with its figures once or on every row."""
    by_members = pl.col("group").is_not_null() & pl.col("name").is_not_null()
    shared = pl.col(*_FIGURES, "federation")
    filled = places.with_columns(
        pl.when(by_members).then(shared.forward_fill().over(_KEY)).otherwise(shared)
    )
    kept = filled.filter(~by_members | pl.struct(*_KEY, "place").is_first_distinct())
    # `VEN / DOM` is not a federation: a mixed pair's members say whose medal it is.
    return kept.with_columns(pl.when(~pl.col("federation").str.contains("/")).then("federation"))


def check_places(places: pl.DataFrame, events: pl.DataFrame, intake: Intake) -> None:
    place = pl.col("place")
    sized = places.join(events.select("event", "field_size"), on="event", maintain_order="left")
    ranked = sized.with_columns(due=place.rank("min").over("event"), listed=pl.len().over("event"))
    intake.refuse_rows(
        ranked.filter(place > pl.col("field_size")),
        _("Place {place} is beyond the event's field of {field_size}."),
        _("Correct the place, or `field_size` in the events."),
    )
    intake.warn_rows(
        ranked.filter(place < pl.col("due")).sort("place").unique("event", keep="first"),
        _("This is place {place}, although the entrants above it would make it place {due}."),
        _("Shared places are counted 1, 2, 2, 4. The places are used as written."),
    )
    is_in_gap = place.backward_fill() > place.forward_fill().fill_null(0) + 1
    intake.warn_rows(
        ranked.filter(place.is_null(), is_in_gap.over("event")),
        _("'{entrant}' has no place, and so is unplaced."),
        _("If they have one, write it: a shared place goes on each row."),
    )
    _warn_of_impossible_figures(places, events, intake)


def _warn_of_impossible_figures(places: pl.DataFrame, events: pl.DataFrame, intake: Intake) -> None:
    """A team's figures add up those of its units, so the rounds do not limit them."""
    games, rounds = pl.col("games"), pl.when(pl.col("modality") != "teams").then("rounds")
    rows = places.join(
        events.select("event", "goal", "modality", rounds=rounds), on="event", maintain_order="left"
    )
    rows = rows.with_columns(
        games=pl.sum_horizontal("won", "lost"), most=pl.col("goal") - 1 + PIPS_IN_A_SET
    )
    rows = rows.with_columns(
        usual=games.filter(games > 0).quantile(0.5, "lower").over("event").cast(pl.Int64)
    )
    cure = _("Check the figures, and that each column is what its header says.")
    intake.warn_rows(
        rows.filter(games > pl.col("rounds")),
        _("'{entrant}' has won {won} and lost {lost}, but the event has only {rounds} rounds."),
        cure,
    )
    # Those who go on to later stages play more, but not many times more.
    unplanned = rows.filter(pl.col("rounds").is_null(), pl.col("lost").is_not_null())
    is_unusual = games > 3 * pl.col("usual") + 5
    intake.warn_rows(
        unplanned.filter(~is_unusual, games > _MOST_MATCHES, pl.col("modality") != "teams"),
        _("'{entrant}' has won {won} and lost {lost}, which is very many for one event."),
        cure,
    )
    intake.warn_rows(
        unplanned.filter(is_unusual),
        _("'{entrant}' has won {won} and lost {lost}, where others have about {usual} matches."),
        cure,
    )
    played = pl.coalesce(
        pl.when((pl.col("won") + pl.col("lost")).is_not_null()).then(games), "rounds"
    )
    rows = rows.with_columns(
        played=played, figure=pl.max_horizontal(pl.col("effectiveness").abs(), "points_for")
    )
    intake.warn_rows(
        rows.filter(pl.col("figure") > pl.col("played") * pl.col("most")),
        _("'{entrant}' has a figure of {figure}, which {played} matches to {goal} cannot give."),
        cure,
    )


def _people_in(rows: pl.DataFrame, roster: Roster) -> pl.DataFrame:
    """A row for each person named: a row of `rows`, with their own id, name and federation."""
    named = rows.filter(pl.any_horizontal(pl.col("name", "group", "member_1").is_not_null()))
    # A member's row may leave the federation to the first row of their pair or team.
    of_group = pl.col("federation").forward_fill().over("event", "group")
    named = named.with_columns(
        pl.when(pl.col("group").is_null()).then("federation").otherwise(of_group)
    )
    people = [
        (row["row"], *person)
        for row in named.iter_rows(named=True)
        for person in _people(row, roster)
    ]
    schema = {"row": rows.schema["row"], **dict.fromkeys(_PERSON, pl.String())}
    own = pl.DataFrame(people, schema, orient="row")
    return own.join(rows.drop(_PERSON), on="row", maintain_order="left")


def _people(row: Mapping[str, Any], roster: Roster) -> Iterator[tuple[str | None, str, str | None]]:
    if row["modality"] == "individual":
        names = [row["name"]]
    elif row["member_1"]:
        names = [row[member] for member in MEMBERS if row[member]]
    elif several := _names_in(row, roster):
        names = several
    else:
        names = [row["group"] and row["name"]]
    # A mixed pair is printed like `VEN / DOM`.
    federations = [code.strip() for code in (row["federation"] or "").split("/")]
    if len(federations) != len(names):
        federations = [federations[0] if len(federations) == 1 else ""] * len(names)
    for name, federation in zip(names, federations, strict=True):
        if name:
            own_id = row["id"] if len(names) == 1 else None
            yield own_id, name, federation_code(federation) if federation else None


def _names_in(row: Mapping[str, Any], roster: Roster) -> list[str]:
    """The people in one cell. `Sol y Luna` may be only a pair's name, so only full names count."""
    text, modality = row["name"] or row["group"] or "", row["modality"]
    if len(known := roster.athletes_in(text)) > 1 and roster.ids.issuperset(known):
        halves = next((h for h in halves_of(text) if all(map(roster.named, h))), None)
        return list(halves or members_in(text))
    parts = members_in(text)
    if "/" in text:
        are_names = all(re.search(r"[^\W\d]{2}", part) for part in parts)
    else:
        # On a member's own row, a bare hyphen or a comma is part of their name.
        is_member = row["name"] and row["group"] and re.fullmatch(r"[^&+;–—]*\S[-,].*", text)
        is_joined = len(parts) == 2 and not is_member and not roster.named(text)
        are_names = modality == "pairs" and is_joined and all(len(words_of(p)) > 1 for p in parts)
    return parts if are_names and len(parts) > 1 else []


def _identified(
    people: pl.DataFrame, roster: Roster, intake: Intake
) -> tuple[pl.DataFrame, Roster]:
    """Adds each person's `athlete`, and adds to the roster those who are not in it.

    A name that several athletes share stays a name, to be refused with the candidates.
    """
    is_id = pl.col("name").is_in(list(roster.ids - set(roster.provisional)))
    people = people.with_columns(id=pl.coalesce("id", pl.when(is_id).then("name")))
    new: dict[object, int] = {}
    for number, (own_id, name, federation) in enumerate(people.select(_PERSON).rows()):
        if not (own_id in roster.ids if own_id else roster.named(name, federation)):
            new.setdefault(own_id or (name_key(name) or name, federation), number)
    strangers = people[list(new.values())] if new else people.clear()
    if roster.ids:
        fault = _("'{name}' is not among the athletes, and is added to them.")
        intake.warn_rows(
            strangers, fault, _("If they are listed under another spelling, use that.")
        )
    warn_of_made_up_names(strangers, "name", intake)
    roster = roster.adding(strangers)
    athletes = [
        own_id or (same[0] if len(same := roster.named(name, federation)) == 1 else name)
        for own_id, name, federation in people.select(_PERSON).rows()
    ]
    return people.with_columns(athlete=pl.Series(athletes, dtype=pl.String)), roster
