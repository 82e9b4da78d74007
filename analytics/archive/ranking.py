"""Queries about what lies behind a ranking list, and what lies ahead of it."""

from datetime import date, timedelta
from typing import Unpack

import polars as pl

from analytics.analysis import outlook
from analytics.analysis.movement import movement
from analytics.archive.athlete_lookup import athlete_meant
from analytics.archive.pinned import Day
from analytics.archive.results import ResultQueries, WhichList
from analytics.errors import DominorankError, UnknownNameError
from analytics.facts.championship import CHAMPIONSHIP, LEVELS, MODALITIES
from analytics.facts.given import as_date, chosen
from analytics.language import _
from analytics.rulebook.steps import as_stored
from analytics.rules.lists import RankingList
from analytics.rules.ranking.counting import IS_RESULT
from analytics.rules.ranking.qualification import qualify

MOST_ENTRANTS = 5_000


class RankingQueries(ResultQueries):
    """`which` chooses the list, with the arguments of `ranking`."""

    def placings(self, **which: Unpack[WhichList]) -> pl.DataFrame:
        """What a list is worked out from: a row for each athlete in each finished event."""
        listed = self._list(**which)
        return _named(listed.placings, listed)

    def other_points(self, **which: Unpack[WhichList]) -> pl.DataFrame:
        """A list's balances and adjustments, each with its date as `end`."""
        listed = self._list(**which)
        return _named(listed.other_points, listed)

    def about_ranking(self, **which: Unpack[WhichList]) -> pl.DataFrame:
        """One row: a list's date (`as_of`), the first day of its `edition`, the date of the
        `balances` that it starts from, and the `championships` that it counts, oldest first.
        """
        listed = self._list(**which)
        results = listed.ledger.filter(IS_RESULT).sort("end", "championship")
        row = {
            "as_of": listed.as_of,
            "edition": listed.rules.edition_on(listed.as_of),
            "balances": listed.balance_day,
            "championships": results["championship"].unique(maintain_order=True).to_list(),
        }
        types = {**dict.fromkeys(row, pl.Date()), "championships": pl.List(pl.String)}
        return pl.DataFrame([row], schema=types)

    def movement(
        self,
        championship: str | None = None,
        *,
        category: str = "open",
        modality: str | None = None,
        gender: str | None = None,
        previous: pl.DataFrame | None = None,
        as_of: Day = None,
    ) -> pl.DataFrame:
        """The ranking at a championship's end, or on `as_of`, with `previous_place` and the places
        `moved` up: `by_play`, `by_expiry` and `by_rules`. `rules_changed` is the same in every row.

        `previous` is the list to compare with, as `athlete`, `place` and perhaps `as_of`. By
        default it is the list of the day before that championship, or the last one, began.
        """
        held = (self._narrowed(championship).facts if championship else self._facts)[CHAMPIONSHIP]
        day = held["end"].item() if championship else self._day(as_of)
        ended = held.filter(pl.col("end") <= day).sort("end", "start")
        since = ended["start"][-1] - timedelta(days=1) if ended.height else day
        if previous is not None and previous.height and "as_of" in previous.columns:
            since = min(as_date(previous["as_of"][0]), day)
        return movement(self._list(day, category, modality, gender), since, previous)

    def qualify(
        self, places: int, *, per_federation: int | None = None, **which: Unpack[WhichList]
    ) -> pl.DataFrame:
        """The whole list, with a `status`: `qualified`, `tied`, `over_quota` or `reserve`."""
        _at_least(1, places=places)
        _at_least(0, per_federation=per_federation or 0)
        listed = qualify(self._list(**which).table, places, per_federation)
        return listed.select("place", "athlete", "federation", "status", "name", "points")

    def expiring(
        self, athlete: str | None = None, *, months: int = 12, **which: Unpack[WhichList]
    ) -> pl.DataFrame:
        """A row for each `change` to an athlete's points in the coming months, if nobody plays.

        A result `ages` or `expires`, and one that was dropped then `counts`, with a negative loss.
        """
        _at_least(1, months=months)
        listed = self._list(**which)
        rows = _named(outlook.expiring(listed, min(months, 12_000)), listed)
        return rows.filter(athlete=athlete_meant(self._facts, str(athlete))) if athlete else rows

    def needed(
        self,
        athlete: str,
        rank: int,
        *,
        on: date | str,
        level: str,
        entrants: int,
        event_modality: str | None = None,
        weight: float = 1,
        wins: int = 0,
        **which: Unpack[WhichList],
    ) -> pl.DataFrame:
        """One row: the lowest `place` at a coming event that would bring an athlete to `rank`.

        `outcome` is `place`, `taking_part`, `already` or `out_of_reach`, and `assumptions` says in
        words what the answer rests on.
        """
        day = as_date(on)
        listed = self._list(**(which | WhichList(as_of=which.get("as_of") or day)))
        _at_least(1, rank=rank, entrants=entrants)
        _at_least(0, weight=weight, wins=wins)
        event = outlook.ComingEvent(
            day=day,
            level=as_stored(level, LEVELS),
            modality=chosen(
                "modality", event_modality or listed.modality or "individual", MODALITIES
            ),
            entrants=entrants,
            weight=weight,
            wins=wins,
        )
        athlete = athlete_meant(self._facts, str(athlete))
        _check(event, listed, athlete)
        answer = outlook.needed(listed, athlete, rank, event)
        return _named(answer, listed).with_columns(assumptions=pl.lit(str(event.assumptions())))


def _check(event: outlook.ComingEvent, listed: RankingList, athlete: str) -> None:
    levels = listed.rules.on(event.day).level_weight
    if event.level not in levels:
        raise UnknownNameError("level", event.level, levels)
    if event.day < listed.as_of:
        raise DominorankError(_("The event must be on or after the list's date."))
    if event.entrants > MOST_ENTRANTS:
        raise DominorankError(_("An event may have {most} entrants at most.", most=MOST_ENTRANTS))
    is_counted = listed.modality in (None, event.modality)
    if not is_counted or listed.of_its_athletes(pl.DataFrame({"athlete": [athlete]})).is_empty():
        raise DominorankError(
            _("That list leaves out this athlete or this event. Choose a wider one.")
        )


def _at_least(least: int, **numbers: float) -> None:
    for name, number in numbers.items():
        if not number >= least:
            raise DominorankError(_("{name} must be at least {least}.", name=name, least=least))


def _named(rows: pl.DataFrame, listed: RankingList) -> pl.DataFrame:
    names = listed.calculation.athletes_on(listed.as_of).select("athlete", "name")
    named = rows.join(names, on="athlete", how="left", maintain_order="left")
    return named.select("athlete", "name", pl.exclude("athlete", "name"))
