"""A final table as a federation prints it, with the athletes and entries that it implies."""

from dataclasses import dataclass

import polars as pl

from analytics.facts.championship import ENTRIES, EVENTS
from analytics.facts.document import Facts
from analytics.intake.context import Intake
from analytics.intake.layouts.forms import MEMBERS
from analytics.intake.layouts.people import identified, people_in
from analytics.intake.layouts.roster import Roster, id_and_name
from analytics.intake.layouts.rows import filled_down
from analytics.language import _
from analytics.rules.match import PIPS_IN_A_SET

_TEXTS = ("entrant", "pair", "team", *MEMBERS, "federation", "gender")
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
    rows = id_and_name(rows)
    return rows.with_columns(
        *(pl.lit(None, pl.String).alias(name) for name in _TEXTS if name not in rows),
        *(pl.lit(None, pl.Int64).alias(name) for name in _FIGURES if name not in rows),
    )


def final_tables(rows: pl.DataFrame, facts: Facts, roster: Roster, intake: Intake) -> FinalTables:
    events, entries = facts[EVENTS], facts[ENTRIES]
    rows = rows.join(events.select("event", "modality"), on="event", maintain_order="left")
    rows = _with_entrants(rows.with_row_index("row"), has_athletes=bool(roster.ids))
    people, roster = identified(people_in(rows, roster), roster, intake)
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
    if has_athletes:  # then `entrant` heads ids, and a name beside one is only a courtesy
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
    # `VEN / DOM` is no federation: a mixed pair's members say whose medal it is.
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
        events.select("event", "goal", rounds=rounds), on="event", maintain_order="left"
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
    intake.warn_rows(
        rows.filter(
            pl.col("rounds").is_null(),
            pl.col("lost").is_not_null(),
            games > 3 * pl.col("usual") + 5,
        ),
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
