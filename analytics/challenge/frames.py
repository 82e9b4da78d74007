"""A week as tables: its bracket, its places and its seats."""

from collections import Counter
from collections.abc import Iterable, Sequence

import polars as pl

from analytics.challenge.knockout import KnockoutRound, Seat
from analytics.challenge.week import SeriesRoster, Week

_TYPES: dict[str, type[pl.DataType]] = {
    **dict.fromkeys(("round", "table", "seat", "score", "draw", "position"), pl.Int64),
    **dict.fromkeys(("place", "sharing", "reached", "played", "won", "scored"), pl.Int64),
    **dict.fromkeys(("signups", "players", "rounds", "gifts"), pl.Int64),
    "date": pl.Date,
    "points": pl.Float64,
    **dict.fromkeys(("elite_six", "invented", "finished", "may_play", "final"), pl.Boolean),
}
_SEATS = "round table seat member name score incident draw"


def frame(columns: str, rows: Iterable[Sequence[object]]) -> pl.DataFrame:
    """A frame whose columns, named with spaces between, have their types even with no rows."""
    schema = {name: _TYPES.get(name, pl.String) for name in columns.split()}
    return pl.DataFrame(list(rows), schema, orient="row")


def _cells(seat: Seat, roster: SeriesRoster) -> tuple[object, ...]:
    return (*seat[:4], roster.name(seat.member), seat.score, seat.incident, seat.draw)


def seats_frame(seats: Iterable[Seat], roster: SeriesRoster) -> pl.DataFrame:
    return frame(_SEATS, (_cells(seat, roster) for seat in seats))


def bracket(week: Week) -> pl.DataFrame:
    """A row a player a round. `outcome` is `advanced`, `out`, `placed` or `pending`."""
    rows = []
    for round in week.rounds:
        positions = {who: at for table in round.tables for who, at in table.positions.items()}
        rows += [
            (
                *_cells(seat, week.roster),
                positions.get(seat.member) if seat.played else None,
                _outcome(seat, round),
                round.is_final,
            )
            for seat in round.seats
        ]
    return frame(f"{_SEATS} position outcome final", rows)


def discreet(bracket: pl.DataFrame) -> pl.DataFrame:
    """A page with names says only "forfeit" of an expulsion."""
    return bracket.with_columns(pl.col("incident").replace("expelled", "forfeit"))


def _outcome(seat: Seat, round: KnockoutRound) -> str:
    if seat.member in round.undecided:
        return "pending"
    if round.is_final and seat.played and seat.incident != "expelled":
        return "placed"
    return "advanced" if seat.member in round.advancing else "out"


def places(week: Week) -> pl.DataFrame:
    """Everyone who took part, in place order. There are no places until the week is finished."""
    tables = [table for table in week.tables if not table.is_pending]
    seats = [seat for table in tables for seat in table.seats if seat.played]
    played, sharing = Counter(seat.member for seat in seats), Counter(week.places.values())
    won = Counter(s.member for t in tables for s in t.stayers if t.positions[s.member] == 1)
    scored: Counter[str] = Counter()
    for seat in seats:
        scored[seat.member] += seat.score or 0
    rows = []
    for who, reached in week.reached.items():
        place, figures = week.places.get(who), (played[who], won[who], scored[who])
        rows.append(
            (place, who, week.roster.name(who), reached, *figures, place and sharing[place])
        )
    table = frame("place member name reached played won scored sharing", rows)
    return table.sort("place", -pl.col("reached"), "member", nulls_last=True)


def calendar(weeks: Iterable[Week]) -> pl.DataFrame:
    return frame(
        "week date name elite_six signups players rounds finished winner winner_name invented",
        (
            (
                *(week.id, week.about.date, week.about.name or week.id, week.about.elite_six),
                *(len(week.signups), len(week.reached), len(week.rounds), week.finished),
                *(week.winner, week.winner and week.roster.name(week.winner), week.about.invented),
            )
            for week in weeks
        ),
    )
