"""Whether the cards and the results tell the same story (Art. 66–68, 86, 87, 92)."""

from collections.abc import Iterator

import polars as pl

from analytics.facts.championship import EVENT_KEY
from analytics.facts.committee import DISQUALIFICATIONS
from analytics.rules.audit.audited import SEAT_KEY, Audited
from analytics.rules.audit.findings_table import OTHER_ROW, Finding, findings
from analytics.rules.lineups import MEMBER_KEY, UNIT_KEY
from analytics.rules.match import MATCH_KEY


def check(audited: Audited) -> Iterator[Finding]:
    yield from _cards_without_forfeit(audited)
    yield from _forfeits_without_card(audited)
    yield from _signalling(audited)
    yield from _after_exclusion(audited)


def _cards_without_forfeit(audited: Audited) -> Iterator[Finding]:
    rules = audited.rulebook.discipline
    count, card = pl.col("standing_count"), pl.col("card")
    reaches = [
        (count >= at) & (count - pl.col("adds") < at) for at in (rules.red_at, rules.black_at)
    ]
    direct = (card != "yellow") & ~pl.col("by_accumulation")
    code = (
        pl.when(direct)
        .then(card + "_card_without_forfeit")
        .when(pl.any_horizontal(reaches) | ((card != "yellow") & (count >= rules.red_at)))
        .then(pl.lit("accumulation_without_forfeit"))
    )
    played_on = audited.seats.filter(
        ~pl.col("forfeited"), ~pl.col("pending"), pl.col("incident").ne_missing("bye")
    )
    rows = (
        audited.cards.filter(~pl.col("revoked"))
        .with_columns(code=code)
        .drop_nulls("code")
        .join(played_on.select(*SEAT_KEY, *OTHER_ROW), on=SEAT_KEY)
        .group_by(*SEAT_KEY, "code", "other_file", "other_line")
        .agg("file", "line", total=count.max())
    )
    return findings(pl.col("code"), rows, "athlete", "round", "total")


def _forfeits_without_card(audited: Audited) -> Iterator[Finding]:
    """A revoked card still explains its forfeit; the appeal's own checks say if that stays."""
    cards, seats = audited.cards, _still_expected(audited)
    amounts_to_red = (pl.col("card") != "yellow") | (
        pl.col("count") >= audited.rulebook.discipline.red_at
    )
    grounds = (cards.filter(amounts_to_red), audited.facts[DISQUALIFICATIONS])
    for_red = pl.concat(rows.select(SEAT_KEY) for rows in grounds)
    for code, incident, sanctions in (
        ("forfeit_without_card", "red", for_red),
        ("no_show_without_card", "absent", cards),
    ):
        rows = (
            _unexplained(seats.filter(incident=incident), sanctions)
            .group_by(*EVENT_KEY, entrant="unit")
            .agg("file", "line", rounds=pl.col("round").drop_nulls().unique().sort())
        )
        yield from findings(code, rows, "entrant", "rounds")


def _still_expected(audited: Audited) -> pl.DataFrame:
    """Some programs go on seating those who have left, and write them down as forfeits."""
    return (
        audited.seats.join(audited.stand_in_units, on=UNIT_KEY, how="anti")
        .join(audited.leavers, on=UNIT_KEY, how="left")
        .filter((pl.col("round") <= pl.col("last_round")).fill_null(True))
    )


def _unexplained(seats: pl.DataFrame, sanctions: pl.DataFrame) -> pl.DataFrame:
    """The seats at which no member has a sanction. An unknown round matches any."""
    round, given_in = pl.col("round"), pl.col("given_in")
    explained = seats.join(sanctions.select(*MEMBER_KEY, given_in="round"), on=MEMBER_KEY).filter(
        (round == given_in).fill_null(True)
    )
    return seats.join(explained, on=[*UNIT_KEY, "match"], how="anti")


def _signalling(audited: Audited) -> Iterator[Finding]:
    side = (*MATCH_KEY, "side")
    partners = audited.seats.select(*side, partner="athlete")
    carded = audited.cards.select(*EVENT_KEY, "round", partner="athlete")
    alone = (
        audited.cards.filter("signalling", ~pl.col("revoked"))
        .join(audited.seats.select(*SEAT_KEY, "match", "side"), on=SEAT_KEY)
        .join(partners, on=side)
        .join(carded, on=[*EVENT_KEY, "round", "partner"], how="anti")
    )
    return findings("signalling_partner_without_card", alone, "athlete", "partner", "round")


def _after_exclusion(audited: Audited) -> Iterator[Finding]:
    out = audited.calculation.exclusions.rename({"round": "out_in"})
    rows = (
        audited.seats.filter(~pl.col("forfeited"))
        .join(out, on=MEMBER_KEY)
        .filter(pl.col("round") > pl.col("out_in"))
        .group_by(*MEMBER_KEY, "out_in")
        .agg("file", "line", pl.col("round").min())
    )
    return findings("played_after_exclusion", rows, "athlete", "out_in", "round")
