"""Seating a round: in sign-up order, with byes so that every later round has full tables."""

from collections.abc import Sequence
from dataclasses import dataclass

from analytics.challenge.flaws import REMARKS
from analytics.challenge.knockout import FEWEST_PLAYERS, Seat
from analytics.challenge.week import Week
from analytics.facts.challenge import SEATS
from analytics.language import N_
from analytics.language.catalogue import Notice

_NOTICES = {
    "week_finished": N_(
        "{week} is finished, so there is no round to seat. `dominorank challenge"
        " places` shows how it ended."
    ),
    "tables_waiting": N_(
        "Round {round} of {week} is not decided at table {tables}. Import its scores,"
        " and any draw, first."
    ),
    "players_missing": N_(
        "Round {round} of {week} has no row for {members}. Add their results, or record"
        " them as late or quit, and import it again."
    ),
    "nobody_to_seat": N_(
        "Nobody can be seated in {week}. `dominorank challenge audit` says who was"
        " turned away, and why."
    ),
    "turned_away.banned": N_("{member} is not seated: banned from the series."),
    "turned_away.not_a_member": N_("{member} is not seated: not a member on the day."),
    "turned_away.early_sign_up": N_("{member} is not seated: signed up before sign-up opened."),
    "turned_away.late_sign_up": N_("{member} is not seated: signed up after sign-up closed."),
    "turned_away.late_arrival": N_("{member} is not seated: logged in after the start."),
    "no_roster": REMARKS["no_roster"],
    "one_on_one": N_(
        "Only two players are left, and the rules do not allow one-on-one play."
        " The organisers must decide how the week ends."
    ),
}


def _notice(code: str, **values: object) -> Notice:
    return Notice(code, values, _NOTICES[code])


def table_sizes(field: int, advance: int) -> list[int]:
    """The tables that cut `field` down to the next size that plays out in full tables."""
    if field <= SEATS:
        return [field] if field else []
    target = SEATS
    while (larger := target // advance * SEATS + target % advance) < field:
        target = larger
    going_out = field - target
    tables = -(-going_out // (SEATS - advance))
    size, fuller = divmod(max(going_out + tables * advance, FEWEST_PLAYERS), tables)
    return [size + 1] * fuller + [size] * (tables - fuller)


def seat_round(number: int, field: Sequence[str], advance: int) -> list[Seat]:
    """`field` is in sign-up order, and its first players take any byes."""
    sizes = table_sizes(len(field), advance)
    byes = len(field) - sum(sizes)
    chairs = [(table, seat + 1) for table, size in enumerate(sizes, 1) for seat in range(size)]
    return [
        *(Seat(number, *chair, member) for chair, member in zip(chairs, field[byes:], strict=True)),
        *(Seat(number, None, None, member, incident="bye") for member in field[:byes]),
    ]


@dataclass(frozen=True)
class KnockoutSeating:
    seats: list[Seat]
    notices: list[Notice]


def _obstacle(week: Week) -> Notice | None:
    """What in the recorded rounds prevents another from being seated, if anything."""
    if week.finished:
        return _notice("week_finished", week=week.id)
    for round in week.rounds:
        about = {"week": week.id, "round": round.number}
        if waiting := [table.number for table in round.tables if table.undecided]:
            return _notice("tables_waiting", **about, tables=waiting)
        if round.is_last_recorded and not round.is_all_there:
            return _notice("players_missing", **about, members=sorted(round.missing))
    return None


def next_round(week: Week) -> KnockoutSeating:
    """The seats of the round after the last one recorded, and who is turned away."""
    if obstacle := _obstacle(week):
        return KnockoutSeating([], [obstacle])
    due = week.rounds[-1].advancing if week.rounds else week.admitted
    banned = {member for member in due if week.roster.is_banned(member, week.about.date)}
    if not (playing := week.in_sign_up_order(due - banned)):
        return KnockoutSeating([], [_notice("nobody_to_seat", week=week.id)])
    number = week.rounds[-1].number + 1 if week.rounds else 1
    seats = seat_round(number, playing, week.rules.advance)
    seats += [Seat(number, None, None, member, incident="expelled") for member in sorted(banned)]
    refused = week.in_sign_up_order(banned if week.rounds else set(week.signups) - week.admitted)
    notices = [
        _notice(f"turned_away.{next(week.refusals(member))}", member=member) for member in refused
    ]
    if len(playing) == FEWEST_PLAYERS - 1:
        notices.append(_notice("one_on_one"))
    return KnockoutSeating(seats, notices + ([] if week.roster.names else [_notice("no_roster")]))
