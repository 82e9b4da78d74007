"""The medal table, in figures and in words."""

from collections.abc import Mapping
from typing import Any

import polars as pl

from analytics.analysis.federations.medals import MEDALS
from analytics.language.catalogue import Catalogue
from analytics.reporting.exhibits import Column, Table
from analytics.reporting.reports.championship import ChampionshipView
from analytics.reporting.reports.columns import NAMED_FEDERATION, points_column
from analytics.reporting.reports.sentences import leaders
from analytics.reporting.tables import table


def medals_in_words(say: Catalogue, federation: Mapping[str, Any]) -> str:
    won = [
        say(f"statistics.{medal}", count=federation[medal]) for medal in MEDALS if federation[medal]
    ]
    return say.value(won)


def medal_leaders(view: ChampionshipView) -> str:
    federations = view.federations
    winners = federations.filter(pl.sum_horizontal(MEDALS) > 0)
    if winners.is_empty():
        return ""
    first, medals = winners.filter(place=1), medals_in_words(view.say, winners.row(0, named=True))
    ahead = leaders(view.say, "statistics.medal_leader", first, "federation_name", medals=medals)
    key = "medal_spread" if winners.height < federations.height else "medals_for_all"
    spread = view.say(f"statistics.{key}", count=winners.height, all=federations.height)
    return f"{ahead} {spread}" if federations.height > 1 else ahead


def medal_table(view: ChampionshipView, rows: pl.DataFrame, *, whole: bool) -> Table:
    say = view.say
    columns = [
        Column("place"),
        NAMED_FEDERATION,
        *(Column(medal, strong=medal == "gold") for medal in MEDALS),
        Column("athletes", wide=True),
        points_column(rows, meaning=say("statistics.points_meaning")),
    ]
    return table(
        rows,
        columns,
        say,
        note=say("statistics.medal_note") if whole else "",
        empty=say("statistics.no_medals"),
        data="federations" if whole else "",
    )
