"""Weeks and play logs built in memory. Every player in the tests is invented."""

from analytics.challenge.replay import replay
from analytics.challenge.season import weeks_of
from analytics.challenge.week import recording
from analytics.facts import challenge
from analytics.facts.document import Document, Facts
from analytics.rulebook.challenge import ChallengeRules
from analytics.store.store import Store
from tests.building import rows

SATURDAY = "2025-01-11"

# Seat 1 alone plays: it makes 20 and 15, and goes out with 105 pips left in the other hands.
GOING_OUT = "1 6-6 lead, 1 6-5 W, 1 5-5 W, 1 5-4 W, 1 4-4 W, 1 4-3 W, 1 3-3 W"
# Every 6 is down and every end shows one. Seat 1 makes 10 and 15, and 90 pips are left.
LOCK = "1 6-6 lead, 2 6-0 W, 3 0-1 W, 4 1-6 W, 1 6-4 E, 2 4-5 E, 3 5-6 E, 4 6-2 N, 1 2-3 N, 2 3-6 N"
SEAT_1_LOWEST = ("0-0 0-2 1-1 0-3", "0-4 0-5 1-2 1-3", "1-4 1-5 2-2 2-4 2-5", "3-3 3-4 3-5 4-4 5-5")


def plays(*hands, game="1"):
    """Each hand is written "SEAT TILE ARM, …"; an empty one is missing from the log.

    A seat that is skipped takes a move number, as a pass does.
    """
    logged = [
        {
            "hand": hand,
            "move": move,
            **dict(zip(("seat", "tile", "arm"), play.split(), strict=True)),
        }
        for hand, written in enumerate(hands, 1)
        for move, play in _numbered(filter(None, written.split(",")))
    ]
    return rows(challenge.PLAYS, logged, game=game)


def _numbered(written):
    move, last = 0, None
    for play in written:
        seat = int(play.split()[0])
        move, last = move + ((seat - last - 1) % 4 + 1 if last else 1), seat
        yield move, play


def replayed(*hands, left=(), empty=(), left_in=1, **settings):
    held = [
        {"hand": left_in, "seat": seat, "tiles": tiles, "empty": seat in empty}
        for seat, tiles in enumerate(left, 1)
        if tiles is not None
    ]
    tiles_left = rows(challenge.TILES_LEFT, held, game="1")
    return replay(plays(*hands), tiles_left, ChallengeRules(**settings))


def results(*rounds):
    """A round is written "A:200 B:90:d1 C:90 D:50:quit | … | E:bye". `d1` won a draw.

    `away` leaves a player with no table, as a bye does.
    """
    seats = []
    for round, written in enumerate(rounds, 1):
        for table, players in enumerate(written.split("|"), 1):
            for seat, player in enumerate(players.split(), 1):
                member, *marks = player.split(":")
                row = {"round": round, "table": table, "seat": seat, "member": member}
                for mark in marks:
                    if mark.isdecimal():
                        row["score"] = int(mark)
                    elif mark[1:].isdecimal():
                        row[{"d": "draw", "m": "minutes"}[mark[0]]] = int(mark[1:])
                    elif mark != "away":
                        row["incident"] = mark
                unseated = {"bye", "away"} & set(marks)
                seats.append(row | ({"table": None, "seat": None} if unseated else {}))
    return seats


def week_facts(*rounds, id="w1", date=SATURDAY, signups=None, about=(), log=None, **settings):
    """Unless `signups` says otherwise, the first round's players signed up, in name order."""
    seats = results(*rounds)
    if signups is None:
        signups = sorted(seat["member"] for seat in seats if seat["round"] == 1)
    listed = [{"member": one} if isinstance(one, str) else one for one in signups]
    tables = {
        challenge.WEEK: [{"date": date, **dict(about)}],
        challenge.SIGNUPS: [{"order": order, **one} for order, one in enumerate(listed, 1)],
        challenge.RESULTS: seats,
    }
    facts = Facts({table: rows(table, given, week=id) for table, given in tables.items()})
    if log is not None:
        facts = facts.replacing(challenge.PLAYS, log.with_columns(week=log["week"].fill_null(id)))
    return recording(facts, ChallengeRules(**settings))


def roster(members="ABCDEFGHIJKLMNOP", bans=(), gifts=()):
    listed = [{"member": m, "name": f"Player {m}"} if isinstance(m, str) else m for m in members]
    tables = {
        challenge.MEMBERS: listed,
        challenge.BANS: [{"member": member, "date": date} for member, date in bans],
        challenge.GIFTS: [
            dict(zip(("badge", "date", "giver", "receiver"), gift, strict=True)) for gift in gifts
        ],
    }
    return Facts({t: rows(t, given, series=challenge.SERIES_ID) for t, given in tables.items()})


def week(*rounds, listed=None, **more):
    return weeks_of(Facts.concat([week_facts(*rounds, **more), listed or roster()]))[0]


def stored(path, *weeks, listed=None):
    documents = [Document("week", facts[challenge.WEEK]["week"][0], facts) for facts in weeks]
    documents.append(Document("series", challenge.SERIES_ID, listed or roster()))
    store = Store(path)
    store.commit(documents, after=store.revision(), action="import", reason=None)
    return path
