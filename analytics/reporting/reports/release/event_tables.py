"""The tables of an event's page."""

import polars as pl

from analytics.analysis.federations.medals import PODIUM
from analytics.language.catalogue import Catalogue
from analytics.reporting.exhibits import Column, Table
from analytics.reporting.reports.championship import ChampionshipView
from analytics.reporting.tables import table

ENTRANT = Column("name", link="athlete", link_by="athlete_ids", under="remarks")
_FURTHER = ("points_against", "opponents_won", "head_to_head")
_TONES = {"won": "good", "walkover": "good", "lost": "bad", "forfeit": "bad"}


def classification(
    view: ChampionshipView, event: str, close: pl.DataFrame, matches: pl.DataFrame
) -> Table:
    """The full table. Each row opens on the entrant's matches."""
    say, about = view.say, view.events[event]
    rows = with_members(view, event).join(
        close.select("entrant", "margin", tie_break="decided_by"),
        on="entrant",
        how="left",
        maintain_order="left",
    )
    if not rows["took_part"].any():
        rows = rows.with_columns(place=None)
    unplaced = "–" if not rows["took_part"].any() else say("event_page.unplaced")
    criteria = view.archive.classification_rules(view.championship).criteria
    optional = [
        Column("won", strong=True),
        Column("lost", wide=True),
        Column("effectiveness", style="signed"),
        Column("points_for", wide=True),
        *(Column(name, wide=True) for name in criteria if name in _FURTHER and name in rows),
        Column("tie_break", words="criterion", wide=True),
        Column("margin", wide=True),
    ]
    columns = [
        Column("place", medal=about["finished"] and _all_medallists_played(rows), missing=unplaced),
        ENTRANT,
        Column("federation", link="federation"),
        *(column for column in optional if rows[column.name].count()),
    ]
    return table(
        rows,
        columns,
        say,
        note=_ordered_by(view) if not about["by_places"] else "",
        empty=say("event_page.no_results"),
        data=f"classification-{event}",
        keep=["entrant", "played", "points_against"],
        breakdown=_matches(view, about["modality"], matches) if matches.height else None,
        by="entrant",
    )


def _all_medallists_played(rows: pl.DataFrame) -> bool:
    """One who never came keeps a place, and must not be shown with a medal."""
    return bool(rows.filter(pl.col("place") <= PODIUM)["took_part"].all())


def _ordered_by(view: ChampionshipView) -> str:
    criteria = view.archive.classification_rules(view.championship).criteria
    words = (view.say(f"criterion.{criterion}") for criterion in criteria)
    return view.say("event_page.ordered_by", criteria=view.say("event_page.then").join(words))


def with_members(view: ChampionshipView, event: str) -> pl.DataFrame:
    """The standings, with a `name` for each of the `athlete_ids` to link to, and `remarks`."""
    say = view.say
    standings = view.archive.standings(view.championship, event)
    members = (
        view.participants.filter(event=event)
        .group_by("entrant")
        .agg(names="name", athlete_ids="athlete")
    )
    rows = standings.join(members, on="entrant", how="left", maintain_order="left")
    is_team = view.events[event]["modality"] == "teams"
    by_members = pl.col("names").is_not_null() & (not is_team)
    absent = ~pl.col("took_part") & (pl.col("played") > 0)
    remarks = pl.concat_str(
        pl.col("members") if is_team else pl.lit(None, pl.String),
        _worded(view, "substitute", "substitute_from"),
        _worded(view, "withdrawn", "withdrawn_from"),
        pl.when(absent).then(pl.lit(say("event_page.did_not_play"))),
        separator=" · ",
        ignore_nulls=True,
    )
    return rows.with_columns(
        name=pl.when(by_members).then("names").otherwise(pl.concat_list("name")),
        athlete_ids=pl.when(by_members)
        .then("athlete_ids")
        .otherwise(pl.concat_list(pl.lit(None, pl.String))),
        remarks=remarks.replace("", None),
    )


def _worded(view: ChampionshipView, phrase: str, column: str) -> pl.Expr:
    """A phrase around each `value` of a column, and empty where the column is."""
    before, _, after = view.say(f"event_page.{phrase}", value="{}").partition("{}")
    return pl.concat_str(pl.lit(before), column, pl.lit(after))


def _matches(view: ChampionshipView, modality: str, matches: pl.DataFrame) -> Table:
    say = view.say
    # In a team, or where a substitute came in, the entrant's name does not say who played.
    players_vary = (pl.col("players").n_unique().over("entrant") > 1) | (modality == "teams")
    company = pl.concat_str(
        pl.when(players_vary).then(_worded(view, "played_by", "players")),
        _worded(view, "partnered", "partner"),
        separator=" · ",
        ignore_nulls=True,
    )
    rows = matches.with_columns(
        remarks=company.replace("", None),
        tone=pl.col("result").replace_strict(_TONES, default="muted"),
    )
    when = (Column("round"), Column("table", wide=True))
    columns = [
        *(column for column in when if rows[column.name].count()),
        Column("opponents", under="remarks"),
        Column("result", words="match_result", tone_by="tone"),
        Column("points_for"),
        Column("points_against"),
        Column("effectiveness", style="signed", wide=True),
    ]
    keep = ["entrant", "unit", "players", "partner"]
    return table(rows, columns, say, title=say("column.matches"), data="matches", keep=keep)


def close_places(say: Catalogue, rows: pl.DataFrame) -> Table:
    columns = [
        Column("place"),
        Column("name"),
        Column("next_name", say("event_page.next_name"), wide=True),
        Column("decided_by", say("column.tie_break"), words="criterion"),
        Column("margin", strong=True),
    ]
    return table(rows, columns, say)


def progress(view: ChampionshipView, standings: pl.DataFrame, rounds: pl.DataFrame) -> Table:
    """A row an entrant, with its place after each round."""
    say = view.say
    places = rounds.select("entrant", "place", round=pl.format("round_{}", "round")).pivot(
        "round", index="entrant", values="place"
    )
    columns = [
        Column(
            f"round_{number}",
            say("event_page.round_short", round=number),
            meaning=say("event_page.round_meaning", round=number),
            missing="–",
        )
        for number in rounds["round"].unique().sort()
    ]
    return table(
        standings.join(places, on="entrant", how="left", maintain_order="left"),
        ["name", *columns],
        say,
        title=say("event_page.progress_title"),
        data="progress",
        keep=["entrant"],
    )
