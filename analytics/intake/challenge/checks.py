"""What makes a week's tables, or the roster, impossible to store as they stand."""

import polars as pl

from analytics.challenge.audit import unsettled_ties
from analytics.challenge.replay import game_name
from analytics.challenge.week import SeriesRoster, Week
from analytics.errors import suggestion
from analytics.facts.challenge import BANS, GIFTS, MEMBERS, PLAYS, RESULTS, SEATS
from analytics.facts.document import Facts
from analytics.intake.context import Intake, quoted
from analytics.language import _
from analytics.rulebook.challenge import ChallengeRules

_TABLE = ["round", "table"]


def check_results(results: pl.DataFrame, intake: Intake, faulty_lines: pl.Expr) -> None:
    """A row on one of `faulty_lines` has a bad cell already, which explains its gaps."""
    rows = results.drop_nulls(RESULTS.key)
    seated, has_table = rows.drop_nulls("table"), pl.col("table").is_not_null()
    intake.refuse_rows(
        rows.filter(~has_table, pl.col("incident").is_null(), ~faulty_lines),
        _("'{member}' has no table."),
        _("Give the table, or write bye, late or quit under incident."),
    )
    intake.refuse_rows(
        seated.filter(incident="bye"),
        _("'{member}' has a bye and a table."),
        _("Empty one of the two."),
    )
    intake.refuse_clashes(
        seated.filter(pl.len().over(_TABLE) > SEATS),
        _TABLE,
        _("Round {round}, table {table} has more than 4 players."),
        _("Check the round and table of each."),
    )
    intake.refuse_clashes(
        seated.drop_nulls("seat").filter(pl.struct(*_TABLE, "seat").is_duplicated()),
        [*_TABLE, "seat"],
        _("Seat {seat} of round {round}, table {table} has more than one player."),
        _("Give each a seat of their own."),
    )
    unscored = pl.col("score").is_null()
    stayed = seated.filter(pl.col("incident").is_null())
    intake.refuse_rows(
        stayed.filter(unscored, (~unscored).any().over(_TABLE), ~faulty_lines),
        _("'{member}' has no score, though others at the table have."),
        _("Write the score, even if it is 0, or the incident."),
    )
    level = [*_TABLE, "score"]
    draw = pl.col("draw")
    intake.refuse_rows(
        stayed.filter(draw > draw.count().over(level), draw.is_null().any().over(level)),
        _("'{member}' has {draw} under draw, but a player level with them has nothing."),
        _("Write 1 for the draw's winner, and 2 for the next if three are level."),
    )
    follows = (pl.col("round") == 1) | (pl.col("round") - 1).is_in(pl.col("round").implode())
    intake.refuse_rows(
        rows.filter(~follows).unique("round", keep="first"),
        _("Round {round} is here, but not the round before it."),
        _("Keep every round of the week together."),
    )


def check_games(week: Facts, intake: Intake) -> None:
    """Each game of the play log must lead to one table."""
    tables = week[RESULTS].drop_nulls(_TABLE).with_columns(game=game_name())
    intake.refuse_clashes(
        tables.filter(pl.struct(_TABLE).n_unique().over("game") > 1),
        ["game"],
        _("More than one table is game '{game}'."),
        _("Give each table's game a name of its own."),
    )
    games = week[PLAYS].drop_nulls("game").unique("game", keep="first", maintain_order=True)
    intake.warn_rows(
        games.join(tables.drop_nulls("seat"), on="game", how="anti"),
        _("Game '{game}' is compared with no result."),
        _("Call it like R2T1 for round 2, table 1, and give that table's seats in the results."),
    )


def refuse_unsettled_ties(week: Facts, intake: Intake) -> None:
    for tie in unsettled_ties(Week(week, SeriesRoster())):
        fault = _("Round {round}, table {table} has a tie on {score} that no draw settles.")
        cure = _(
            "Under draw, write 1 for the draw's winner, and 2 for the next if three are level."
        )
        intake.refuse(fault.format_map(tie.values), cure, tie.file, tie.lines)


def check_roster(roster: Facts, intake: Intake) -> None:
    intake.refuse_rows(
        roster[MEMBERS].filter(pl.col("until") < pl.col("joined")),
        _("The membership of '{member}' ends before it begins."),
        _("Check both dates."),
    )
    intake.refuse_rows(
        roster[GIFTS].filter(pl.col("giver") == pl.col("receiver")),
        _("'{giver}' both gives and receives this badge."),
        _("Check both members."),
    )
    if roster[MEMBERS].height:
        intake.warn_rows(
            roster[BANS].drop_nulls("member").join(roster[MEMBERS], on="member", how="anti"),
            _("'{member}' is banned, but is not among the members."),
            _("If it means a member, write the id as the members' table does."),
        )


def exported_rules(played_under: pl.DataFrame, intake: Intake) -> ChallengeRules:
    """The settings that an exported week brings with it."""
    settings = {}
    rows = played_under.select("setting", "value", "file", "line").drop_nulls()
    for key, text, file, line in rows.iter_rows():
        if key not in ChallengeRules.model_fields:
            fault = _("'{setting}' is not a setting of [challenge].", setting=quoted(key))
            intake.refuse(fault, suggestion(key, ChallengeRules.model_fields), file, [line])
            continue
        try:
            value = int(text) if text.isdecimal() else text.strip('"')
            settings[key] = getattr(ChallengeRules.model_validate({key: value}), key)
        except ValueError:
            fault = _("{setting} cannot be {value}.", setting=key, value=quoted(text))
            cure = _("Restore it, or remove this table to use the rulebook's settings.")
            intake.refuse(fault, cure, file, [line])
    return ChallengeRules.model_validate(settings)
