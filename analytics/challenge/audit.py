"""Checking a week against the rules. A finding never changes a result by itself."""

from collections.abc import Iterator, Mapping, Sequence
from math import gcd

import polars as pl

from analytics.challenge.badges import Gift
from analytics.challenge.flaws import BREACHES, REFUSALS, REMARKS, Flaw, found
from analytics.challenge.knockout import FEWEST_PLAYERS, KnockoutRound, KnockoutTable, Seat
from analytics.challenge.replay import compared
from analytics.challenge.week import DAYS, Week
from analytics.facts.challenge import PLAYS, RESULTS, SEATS
from analytics.language import N_, plural
from analytics.language.catalogue import Catalogue, Notice


def audit(week: Week) -> Iterator[Flaw]:
    if DAYS[week.about.date.weekday()] != week.rules.start_day:
        yield found("other_day", week.about, date=week.about.date)
    yield from _eligibility(week)
    for index in range(len(week.rounds)):
        yield from _field(week, index)
    for round in week.rounds:
        yield from _seat_order(week, round)
    for table in week.tables:
        yield from _scores(week, table)
    yield from unsettled_ties(week)
    yield from _logs(week)


def _at(code: str, seat: Seat, **values: object) -> Flaw:
    return found(code, seat, round=seat.round, table=seat.table, member=seat.member, **values)


def _at_table(code: str, seats: list[Seat], **values: object) -> Flaw:
    members = [seat.member for seat in seats]
    return found(
        code, *seats, round=seats[0].round, table=seats[0].table, members=members, **values
    )


def _eligibility(week: Week) -> Iterator[Flaw]:
    if not week.roster.names:
        yield found("no_roster")
    first_game = {seat.member: seat for seat in reversed(week.seats) if seat.played}
    for member in week.in_sign_up_order({*week.signups, *first_game}):
        for refusal in week.refusals(member):
            if member not in first_game:
                yield found("turned_away", week.signups[member], member=member, reason=refusal)
            elif refusal != "banned":
                yield _at(refusal, first_game[member])
            # Someone expelled this week, and banned from that day, was not banned when they played.
            elif member not in week.expelled or week.roster.bans[member] < week.about.date:
                yield _at(refusal, first_game[member], date=week.roster.bans[member])


def _field(week: Week, index: int) -> Iterator[Flaw]:
    """Who is in a round and should not be, and the reverse."""
    round = week.rounds[index]
    earlier = {seat.member: seat for before in week.rounds[:index] for seat in before.seats}
    undecided = week.rounds[index - 1].undecided if index else set()
    for seat in round.seats:
        only_absent = seat.is_gone and not seat.played
        if seat.member in round.due or seat.member in undecided or only_absent:
            continue
        if last := earlier.get(seat.member):
            just_beaten = not last.is_gone and last.round == round.number - 1
            yield _at("wrong_advance" if just_beaten else "re_entry", seat, out_in=last.round)
        elif seat.member not in week.signups:
            yield _at("substitute", seat)
        elif index:
            yield _at("skipped_rounds", seat)
    for member in week.in_sign_up_order(round.missing):
        source = earlier.get(member) or week.signups[member]
        yield found("missing_player", source, round=round.number, member=member)
    for table in round.tables:
        if table.is_pending and not round.is_last_recorded:
            yield _at_table("no_scores", list(table.seats))


def _seat_order(week: Week, round: KnockoutRound) -> Iterator[Flaw]:
    seated = [s for s in round.seats if s.table and s.seat and s.member in week.signups]
    in_order = week.in_sign_up_order({seat.member for seat in seated})
    if strays := [s for s, member in zip(seated, in_order, strict=True) if s.member != member]:
        yield _at("seat_order", strays[0])


def _scores(week: Week, table: KnockoutTable) -> Iterator[Flaw]:
    rules = week.rules
    # Awards are rounded to their own step, so totals move in the step common to both.
    step = gcd(rules.multiple, rules.rounding)
    scores = [seat.score for seat in table.seats]
    for seat in table.seats:
        if seat.score and seat.score % step:
            yield _at("not_a_multiple", seat, score=seat.score, against=step)
        elif seat.score and seat.score < rules.on_board:
            yield _at("below_the_board", seat, score=seat.score, against=rules.on_board)
        if seat.draw and scores.count(seat.score) == 1:
            yield _at("needless_draw", seat)
    # Two who are left alone by latecomers go through unplayed, with scores of 0.
    players = [seat for seat in table.seats if seat.played]
    if len(players) < FEWEST_PLAYERS and any(seat.score != 0 for seat in players):
        yield _at_table("one_on_one", players)
    at_goal = [seat for seat in table.seats if (seat.score or 0) >= rules.goal]
    if len(at_goal) > 1:
        yield _at_table("several_at_goal", at_goal, against=rules.goal)
    minutes = max((s.minutes for s in table.seats if s.minutes is not None), default=rules.minutes)
    abandoned = SEATS - len(table.stayers) >= rules.quits_to_end
    if minutes < rules.minutes and not (at_goal or abandoned or table.is_pending):
        yield _at_table("ended_early", list(table.seats), minutes=minutes, against=rules.minutes)


def unsettled_ties(week: Week) -> Iterator[Flaw]:
    for table in week.tables:
        for level in table.unsettled:
            yield _at_table("unsettled_tie", level, score=level[0].score)


def _logs(week: Week) -> Iterator[Flaw]:
    if week.facts[PLAYS].is_empty():
        return
    seats = {(seat.round, seat.member): seat for seat in week.seats}
    totals = compared(week.replay.totals, week.facts[RESULTS], week.rules.goal)
    for row in totals.filter(pl.col("difference") != 0).iter_rows(named=True):
        seat = seats[row["round"], row["member"]]
        # A log with gaps may fall short of the record, but cannot exceed it.
        code = "log_differs" if row["complete"] or row["difference"] < 0 else "log_falls_short"
        yield _at(code, seat, score=seat.score, against=row["total"])


_VALUES: dict[str, pl.DataType] = {
    "round": pl.Int64(),
    "table": pl.Int64(),
    "member": pl.String(),
    "members": pl.List(pl.String),
    "score": pl.Int64(),
    # The figure that `score` or `minutes` is compared with, such as the goal.
    "against": pl.Int64(),
    "minutes": pl.Int64(),
    "out_in": pl.Int64(),
    "date": pl.Date(),
    "reason": pl.String(),
}
_SCHEMA = {
    **dict.fromkeys(("week", "severity", "code"), pl.String()),
    **_VALUES,
    "file": pl.String(),
    "lines": pl.List(pl.Int64),
}


def findings_frame(weeks: Sequence[Week], refused: Mapping[Gift, str]) -> pl.DataFrame:
    """A row a finding, week by week, with breaches before remarks."""
    rows = [_row(week.id, f) for week in weeks for f in sorted(audit(week), key=_severity)]
    rows += [
        _row(gift.badge, found(reason, gift, member=gift.giver, date=gift.date))
        for gift, reason in refused.items()
    ]
    return pl.DataFrame(rows, _SCHEMA, orient="row")


def worded(findings: pl.DataFrame, say: Catalogue) -> pl.DataFrame:
    """`findings_frame` with a sentence for each `finding`."""
    sentences = [
        say(
            (BREACHES | REMARKS)[row["code"]],
            **row | {"reason": row["reason"] and say(REFUSALS[row["reason"]])},
        )
        for row in findings.iter_rows(named=True)
    ]
    return findings.with_columns(finding=pl.Series(sentences, dtype=pl.String))


def _severity(finding: Flaw) -> str:
    return "remark" if finding.code in REMARKS else "breach"


def _row(week: str, finding: Flaw) -> tuple[object, ...]:
    values = (finding.values.get(name) for name in _VALUES)
    return week, _severity(finding), finding.code, *values, finding.file, list(finding.lines)


def doubted(week: Week) -> list[Notice]:
    """A notice if the audit puts the week's places in doubt."""
    count = sum(_severity(finding) == "breach" for finding in audit(week))
    text = plural(
        "The audit of {week} has one open finding, so its places may change.",
        "The audit of {week} has {count} open findings, so its places may change.",
    )
    return [Notice("week_in_doubt", {"week": week.id, "count": count}, text)] if count else []


def unfinished(week: Week) -> Notice:
    text = N_("{week} is unfinished, so it gives no places, points or badge yet.")
    return Notice("unfinished_week", {"week": week.id}, text)


def week_notices(week: Week) -> list[Notice]:
    return ([] if week.finished else [unfinished(week)]) + doubted(week)
