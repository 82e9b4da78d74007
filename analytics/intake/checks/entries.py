"""Who plays for whom: the entries, and their agreement with the results and places."""

import polars as pl

from analytics.facts.championship import ENTRIES, PLACES, RESULTS
from analytics.facts.committee import SUBSTITUTIONS
from analytics.facts.document import Facts
from analytics.intake.context import Intake
from analytics.intake.layouts.roster import Roster
from analytics.intake.layouts.rows import filled_down

_UNIT = ["event", "entrant"]
_MEMBER = ["event", "athlete"]


def _of(modality: str, events: pl.DataFrame) -> pl.Expr:
    pairs = zip(events["event"], events["modality"], strict=True)
    return pl.col("event").is_in([event for event, own in pairs if own == modality])


def with_entrants(
    entries: pl.DataFrame, seats: pl.DataFrame, events: pl.DataFrame, intake: Intake
) -> pl.DataFrame:
    """Fills merged cells. Except in pairs, an athlete with no `entrant` plays as themselves."""
    pairs, teams = _of("pairs", events), _of("teams", events)
    entries = entries.with_columns(
        entrant=pl.when(pairs).then(filled_down("entrant").over("event")).otherwise("entrant"),
        team=pl.when(teams).then(filled_down("team").over("event")).otherwise("team"),
    )
    lacking = entries.filter(pairs, pl.col("entrant").is_null())
    intake.refuse_rows(lacking, "'{athlete}' is in no pair.", "Give their pair under `entrant`.")
    # A whole team entered as one entrant, whose athletes are seated one by one.
    is_whole_team = (
        teams
        & pl.col("team").fill_null(pl.col("entrant")).eq(pl.col("entrant"))
        & (pl.len().over(_UNIT) > 2)
        & pl.col("event").is_in(seats["event"].unique().implode())
        & ~pl.col("entrant").is_in(seats["entrant"].unique().implode())
    )
    return entries.with_columns(
        team=pl.when(is_whole_team).then("entrant").otherwise("team"),
        entrant=pl.when(is_whole_team).then("athlete").otherwise(pl.coalesce("entrant", "athlete")),
    )


def members_of(entries: pl.DataFrame, substitutions: pl.DataFrame) -> pl.DataFrame:
    """Each athlete's `unit`, and for a substitute the `founder` whose seat they hold."""
    units = {(event, who): unit for event, who, unit in entries.select(*_MEMBER, "entrant").rows()}
    replaced = {
        (e, new): old for e, old, new in substitutions.select(*_MEMBER, "substitute").rows()
    }
    rows = []
    for event, athlete in {**units, **replaced}:
        founder = athlete
        for _ in replaced:
            founder = replaced.get((event, founder), founder)
        unit = units.get((event, founder)) or units.get((event, athlete))
        rows.append((event, athlete, unit, None if founder == athlete else founder))
    return pl.DataFrame(rows, dict.fromkeys((*_MEMBER, "unit", "founder"), pl.String), orient="row")


def with_units_for_names(rows: pl.DataFrame, entries: pl.DataFrame, roster: Roster) -> pl.DataFrame:
    """An `entrant` written as an athlete's name becomes that athlete's id, or their entry."""
    if not (ids := roster.ids_for_names(rows["entrant"].unique())):
        return rows
    written = rows.select(_UNIT).unique().join(entries, on=_UNIT, how="anti")
    alone = (
        entries.filter(pl.len().over(_UNIT) == 1).select(*_MEMBER, unit="entrant").unique(_MEMBER)
    )
    meant = (
        written.with_columns(athlete=pl.col("entrant").replace(ids))
        .filter(pl.col("entrant").is_in(list(ids)))
        .join(alone, on=_MEMBER, how="left")
        .select(*_UNIT, meant=pl.coalesce("unit", "athlete"))
    )
    resolved = rows.join(meant, on=_UNIT, how="left", maintain_order="left")
    return resolved.with_columns(entrant=pl.coalesce("meant", "entrant")).drop("meant")


def check_entrants(facts: Facts, events: pl.DataFrame, roster: Roster, intake: Intake) -> None:
    """Whoever plays is an entry or an athlete. Only a published pair or team may be neither."""
    entries, results = facts[ENTRIES], facts[RESULTS]
    columns = [*_UNIT, "file", "line"]
    alone = facts[PLACES].filter(_of("individual", events))
    named = pl.concat([results.select(columns), alone.select(columns)])
    unentered = named.join(entries, on=_UNIT, how="anti", maintain_order="left")
    in_groups = ~_of("individual", events)
    roster.refuse_unknown(unentered.filter(~in_groups), "entrant", intake)
    cure = "Correct it, or list its members in the entries."
    roster.refuse_unknown(unentered.filter(in_groups), "entrant", intake, cure)
    intake.refuse_clashes(
        unentered.join(entries.select("event", entrant="athlete", unit="entrant"), on=_UNIT),
        _UNIT,
        "The athlete '{entrant}' is entered in this event as '{unit}'.",
        "Write '{unit}' here, or correct the entries.",
    )
    if entries.height:
        _check_sizes(facts, events, intake)
    if facts[PLACES].height:
        _check_published(facts, events, intake)


def _check_sizes(facts: Facts, events: pl.DataFrame, intake: Intake) -> None:
    entries = facts[ENTRIES].with_columns(size=pl.len().over(_UNIT))
    intake.refuse_clashes(
        entries.filter(_of("individual", events), pl.col("size") > 1),
        _UNIT,
        "'{entrant}' has {size} athletes, but the event is individual.",
        "Give each athlete an entrant of their own.",
    )
    reserves = facts[SUBSTITUTIONS].select("event", athlete="substitute")
    starters = entries.join(reserves, on=_MEMBER, how="anti").with_columns(
        size=pl.len().over(_UNIT)
    )
    intake.warn_clashes(
        starters.filter(_of("pairs", events), pl.col("size") != 2),
        _UNIT,
        "The pair '{entrant}' lists {size}, where two athletes are usual.",
        "Check it: everyone listed earns the pair's ranking points.",
    )


def _check_published(facts: Facts, events: pl.DataFrame, intake: Intake) -> None:
    """A place for an entrant that the event's other tables never name is likely a slip."""
    teams = _of("teams", events)
    entrant = pl.when(teams).then(pl.coalesce("team", "entrant")).otherwise("entrant")
    known = pl.concat(
        facts[table].select("event", entrant=entrant).unique() for table in (ENTRIES, RESULTS)
    )
    strangers = facts[PLACES].join(known, on=_UNIT, how="anti", maintain_order="left")
    played = pl.col("event").is_in(facts[RESULTS]["event"].unique().implode())
    fault = "'{entrant}' has a place, but no results in this event."
    intake.warn_rows(strangers.filter(played), fault, "Check its spelling.")
    intake.warn_rows(
        strangers.filter(~played, ~_of("individual", events)),
        "The members of '{entrant}' are unknown, so nobody earns its ranking points.",
        "If they are known, list them in the entries.",
    )


def check_teams(facts: Facts, events: pl.DataFrame, intake: Intake) -> None:
    """In a teams event, whoever is seated has exactly one team."""
    if "teams" not in events["modality"].to_list():
        return
    columns, teams = [*_UNIT, "team", "file", "line"], _of("teams", events)
    seated = facts[RESULTS].filter(teams).select(columns)
    named = pl.concat([facts[ENTRIES].filter(teams).select(columns), seated]).drop_nulls("team")
    firsts = named.unique([*_UNIT, "team"], keep="first", maintain_order=True)
    intake.refuse_clashes(
        firsts.with_columns(teams=pl.col("team").str.join("' and '").over(_UNIT)).filter(
            pl.len().over(_UNIT) > 1
        ),
        _UNIT,
        "'{entrant}' plays for both '{teams}'.",
        "Write the same team everywhere.",
    )
    substitutes = facts[SUBSTITUTIONS].select("event", entrant="substitute")
    intake.refuse_clashes(
        seated.join(pl.concat([firsts.select(_UNIT), substitutes]), on=_UNIT, how="anti"),
        _UNIT,
        "'{entrant}' has no team.",
        "Give it under `team`, in the results or the entries.",
    )
