"""Invents the sample season: `python -m analytics.sample.challenge_season data/challenge`."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta
from itertools import groupby
from pathlib import Path
from random import Random
from zoneinfo import ZoneInfo

import polars as pl

from analytics.challenge.knockout import KnockoutTable, Seat
from analytics.challenge.seating import seat_round
from analytics.challenge.week import schedule
from analytics.rulebook.challenge import ChallengeRules
from analytics.sample.challenge_game import Game

SEED = 4
_RULES = ChallengeRules()
_NAMES = (
    "Marcus Ashgrove, Denise Bellwater, Andre Cardemil, Yolanda Dunmoor, Terrence Eastlake,"
    " Keisha Fairbrook, Rafael Galdeano, Monique Hollowell, Darnell Ivesdale, Lucía Jaramil,"
    " Curtis Kettleby, Tanya Larkmead, Omar Millbeck, Renée Northcote, Jerome Oakhollow,"
    " Inés Peñalosa, Calvin Quillfield, Simone Redfern, Héctor Salvatel, Gloria Thornbury,"
    " Malik Underbrook, Paulette Valemont, Wendell Westerby, Nadia Yarrowby, Ezra Zabalo,"
    " Loretta Amberlin, Tomás Briarvale, Cheryl Coldharbor"
)
# Each week's sign-ups, and whether it is an Elite Six.
_WEEKS = ((16, False), (20, True), (15, False), (16, True), (22, True))
_FIRST_DAY = date(2025, 9, 6)
# The incidents at the last seats of a table, by week, round and table.
_INCIDENTS = {
    (1, 1, 3): ("disconnected",),
    (2, 2, 2): ("quit", "quit"),
    (3, 1, 1): ("late",),
    (4, 1, 4): ("expelled",),
    (5, 3, 1): ("quit",),
}
_HEADERS = {
    "week": "week date name season elite_six invented",
    "signups": "member signed_up",
    "results": "round table seat member score incident draw minutes",
    "plays": "game hand move seat tile arm",
    "tiles_left": "game hand seat tiles empty",
    "members": "member name joined",
    "bans": "member date reason",
    "gifts": "badge date giver receiver",
}

Rows = list[Sequence[object]]


@dataclass
class _Week:
    number: int
    dice: Random
    skill: dict[str, float]
    results: list[Seat] = field(default_factory=list)
    plays: Rows = field(default_factory=list)
    tiles_left: Rows = field(default_factory=list)

    @property
    def day(self) -> date:
        return _FIRST_DAY + timedelta(weeks=self.number - 1)

    @property
    def id(self) -> str:
        return f"dcs-2025-{self.number:02}"

    def play(self, signed_up: list[str]) -> str:
        """Plays every round, and returns the winner."""
        players, round = signed_up, 1
        while True:
            seats = seat_round(round, players, _RULES.advance)
            is_final = len(players) <= 4
            seated = groupby((seat for seat in seats if seat.table), lambda seat: seat.table or 0)
            tables = [self._play_table(n, list(at), is_final) for n, at in seated]
            byes = [seat for seat in seats if not seat.table]
            self.results += [*(seat for table in tables for seat in table.seats), *byes]
            if is_final:
                return tables[0].stayers[0].member
            through = {seat.member for seat in byes}.union(*(table.advancing for table in tables))
            players, round = [member for member in players if member in through], round + 1

    def _play_table(self, number: int, seats: list[Seat], is_final: bool) -> KnockoutTable:
        by_chair = dict(enumerate(seats, 1))
        planned = _INCIDENTS.get((self.number, seats[0].round, number), ())
        incidents = dict(zip(reversed(by_chair), planned, strict=False))
        skill = {n: self.skill[s.member] for n, s in by_chair.items() if incidents.get(n) != "late"}
        game = Game(self.dice, _RULES, skill).play(leaving={n: n - 1 for n in incidents})
        if is_final:
            name = f"R{seats[0].round}T{number}"
            self.plays = [(name, *play[:5]) for play in game.plays]
            self.tiles_left = [(name, *held) for held in sorted(game.tiles_left)]
        scored = [
            seat._replace(score=game.scores[n], incident=incidents.get(n), minutes=game.minutes)
            for n, seat in by_chair.items()
        ]
        draws: dict[str, int] = {}
        for level in KnockoutTable(number, tuple(scored), _RULES.advance, is_final).unsettled:
            drawn = self.dice.sample(level, len(level))
            draws |= {seat.member: place for place, seat in enumerate(drawn[:-1], 1)}
        settled = tuple(seat._replace(draw=draws.get(seat.member)) for seat in scored)
        return KnockoutTable(number, settled, _RULES.advance, is_final)

    def tables(self, signed_up: list[str], elite_six: bool) -> dict[str, Rows]:
        opens, closes, _ = schedule(self.day, _RULES)
        minutes = sorted(self.dice.sample(range(1, 38 * 60), len(signed_up)))
        times = [min(opens + timedelta(minutes=minute), closes) for minute in minutes]
        return {
            "week": [
                (self.id, self.day, f"Sample Challenge {self.number}", "2025", elite_six, True)
            ],
            "signups": [(who, _local(at)) for who, at in zip(signed_up, times, strict=True)],
            "results": [seat[:8] for seat in self.results],
            "plays": self.plays,
            "tiles_left": self.tiles_left,
        }


def _local(moment: datetime) -> str:
    there = moment.replace(tzinfo=UTC).astimezone(ZoneInfo(_RULES.sign_up_zone))
    return there.isoformat(" ", "minutes")


def invent(seed: int = SEED) -> dict[str, Rows]:
    """Every table of the season, by its path without the suffix. Only finals keep a log."""
    dice = Random(seed)
    names = _NAMES.split(", ")
    skill = {f"M{number:03}": dice.uniform(0.2, 1) for number in range(1, len(names) + 1)}
    joined = date(2025, 8, 1)
    files: dict[str, Rows] = {"bans": [], "gifts": []}
    files["members"] = [(who, name, joined) for who, name in zip(skill, names, strict=True)]
    badge_holders: set[str] = set()
    for number, (size, elite_six) in enumerate(_WEEKS, 1):
        week = _Week(number, dice, skill)
        banned = {ban[0] for ban in files["bans"]}
        signed_up = dice.sample([member for member in skill if member not in banned], size)
        winner = week.play(signed_up)
        files |= {
            f"{week.id}/{name}": rows for name, rows in week.tables(signed_up, elite_six).items()
        }
        expelled = [seat.member for seat in week.results if seat.incident == "expelled"]
        files["bans"] += [(member, week.day, "cheating") for member in expelled]
        if elite_six and winner in badge_holders:
            friend = next(m for m in skill if m not in {*badge_holders, *banned, *expelled})
            files["gifts"].append((week.id, week.day + timedelta(days=2), winner, friend))
        badge_holders |= {winner} if elite_six else set()
    return {name: rows for name, rows in files.items() if rows}


def write(folder: Path) -> None:
    for name, rows in invent().items():
        path = folder / f"{name}.csv"
        path.parent.mkdir(parents=True, exist_ok=True)
        header = _HEADERS[path.stem].split()
        pl.DataFrame(rows, header, orient="row", infer_schema_length=None).write_csv(path)


if __name__ == "__main__":
    write(Path(sys.argv[1]))
