"""What the archive says about a ranking list, and which other dates' lists it is compared with."""

from datetime import date, timedelta

import polars as pl

from analytics.analysis.careers import Careers
from analytics.arguments import as_date
from analytics.facts.document import Facts
from analytics.facts.register import ADJUSTMENTS, BALANCES
from analytics.language import N_
from analytics.language.catalogue import Notice
from analytics.rules.lists import RankingList
from analytics.rules.ranking.counting import IS_RESULT


def with_names(rows: pl.DataFrame, listed: RankingList) -> pl.DataFrame:
    """With each athlete's name as it was on the list's date."""
    names = listed.calculation.athletes_on(listed.as_of).select("athlete", "name")
    named = rows.join(names, on="athlete", how="left", maintain_order="left")
    return named.select("athlete", "name", pl.exclude("athlete", "name"))


def about(listed: RankingList) -> pl.DataFrame:
    results = listed.ledger.filter(IS_RESULT).sort("end", "championship")
    row = {
        "as_of": listed.as_of,
        "edition": listed.rules.edition_on(listed.as_of),
        "balances": listed.balance_day,
        "championships": results["championship"].unique(maintain_order=True).to_list(),
    }
    types = {**dict.fromkeys(row, pl.Date()), "championships": pl.List(pl.String)}
    return pl.DataFrame([row], schema=types)


def later_points(listed: RankingList, facts: Facts) -> list[Notice]:
    """A notice, if the list's category has balances or adjustments after its date."""
    dated = (facts[table].filter(category=listed.category) for table in (BALANCES, ADJUSTMENTS))
    last = max(day for rows in dated for day in (*rows["date"].unique(), listed.as_of))
    if last == listed.as_of:
        return []
    text = N_(
        "This list is of {date}, when the last championship ended. There are later balances or"
        " adjustments: to include them, ask for the list of {last}."
    )
    return [Notice("later_points", {"date": listed.as_of, "last": last}, text)]


def previous_day(day: date, championships: pl.DataFrame, previous: pl.DataFrame | None) -> date:
    """The date of the `previous` list, or else the day before the last championship began."""
    if previous is not None and previous.height and "as_of" in previous.columns:
        return min(as_date(previous["as_of"][0]), day)
    ended = championships.filter(pl.col("end") <= day).sort("end", "start")
    return ended["start"][-1] - timedelta(days=1) if ended.height else day


def history_days(careers: Careers, facts: Facts, athlete: str | None) -> set[tuple[date, str]]:
    """The date and category of each list in an athlete's history, or in everybody's."""
    so_far = pl.col("date") <= careers.as_of
    balances = facts[BALANCES].filter(pl.col("modality").is_null(), so_far)
    own = pl.lit(True) if athlete is None else pl.col("athlete") == athlete
    categories = {*careers.events.filter(own)["category"], *balances.filter(own)["category"]}
    changes = [
        *careers.events.filter("finished").select("end", "category").unique().rows(),
        *facts[ADJUSTMENTS].filter(so_far).select("date", "category").unique().rows(),
        *balances.select("date", "category").unique().rows(),
    ]
    days = {*changes, *((careers.as_of, category) for _day, category in changes)}
    return {(day, category) for day, category in days if category in categories}
