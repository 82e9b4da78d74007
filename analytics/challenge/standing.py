"""Every place and every leaderboard in a store, so that a correction can show what it moves."""

import polars as pl

from analytics.challenge.frames import frame
from analytics.challenge.leaderboard import Leaderboard
from analytics.challenge.season import seasons_of, weeks_of
from analytics.facts.document import Facts
from analytics.rulebook.book import Rulebook


def all_places(facts: Facts) -> pl.DataFrame:
    rows = ((week.id, *placed) for week in weeks_of(facts) for placed in week.places.items())
    return frame("week member place", rows)


def all_leaderboards(facts: Facts, rulebook: Rulebook) -> pl.DataFrame:
    rows = (
        (season.id, *row)
        for season in seasons_of(weeks_of(facts))
        for row in Leaderboard(season, rulebook, season.last_day)
        .table.select("athlete", "name", "place", "points")
        .iter_rows()
    )
    return frame("season member name place points", rows)
