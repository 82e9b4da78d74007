"""Small ranking lists, for the tests of the ranking."""

from datetime import date
from decimal import Decimal

from analytics.facts.document import Facts
from analytics.facts.register import ADJUSTMENTS, BALANCES
from analytics.rules.lists import RankingList
from tests.building import calculate, championship, rows

POINTS = {
    "place_points": [100, 60, 40, 20],
    "level_weight": {"world": 1, "regional": Decimal("0.5")},
    "participation_bonus": 10,
    "window_months": 0,
}


def placed(
    id="cup", *, level="world", end="2025-06-01", start=None, event=(), athletes=None, **places
):
    table = [{"entrant": athlete, "place": place} for athlete, place in places.items()]
    more = {"athletes": athletes} if athletes else {}
    about = {"id": id, "level": level, "end": end, "start": start}
    return championship(**about, event=event, places=table, **more)


def balances(day="2024-12-31", modality=None, **points):
    listed = [{"athlete": one, "name": one, "points": str(own)} for one, own in points.items()]
    constants = {"date": date.fromisoformat(day), "federation": "PAN", "modality": modality}
    return Facts({BALANCES: rows(BALANCES, listed, register="athletes", **constants)})


def adjustment(day, athlete, points):
    row = {"date": day, "athlete": athlete, "points": str(points), "reason": "A late fee"}
    return Facts({ADJUSTMENTS: rows(ADJUSTMENTS, [row], register="athletes")})


def listed(*facts, as_of="2026-01-01", narrowed=(), **ranking):
    calculation = calculate(*facts, ranking=POINTS | ranking)
    return RankingList(calculation, date.fromisoformat(as_of), **dict(narrowed))


def points(*facts, **settings):
    return dict(listed(*facts, **settings).table.select("athlete", "points").iter_rows())


def order(*facts, **settings):
    return listed(*facts, **settings).table.select("athlete", "place").rows()


def notices(ranking_list):
    return [notice.code for notice in ranking_list.notices]
