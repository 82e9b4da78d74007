"""Elite Six badges: who won each, who was given it, and who may play with it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

import polars as pl

from analytics.challenge.week import SeriesRoster, Week


class Gift(NamedTuple):
    badge: str
    date: date
    giver: str
    receiver: str
    file: str
    line: int


@dataclass
class Badge:
    week: Week
    winner: str
    gifts: list[Gift] = field(default_factory=list)

    @property
    def holder(self) -> str:
        return self.gifts[-1].receiver if self.gifts else self.winner


@dataclass(frozen=True)
class BadgeLedger:
    """Badges by the week in which each was won, and the gifts that do not stand, with why."""

    badges: dict[str, Badge]
    refused: dict[Gift, str]


def badge_ledger(weeks: Sequence[Week], gifts: pl.DataFrame) -> BadgeLedger:
    badges = {w.id: Badge(w, w.winner) for w in weeks if w.about.elite_six and w.winner}
    refused = {}
    for gift in map(Gift._make, gifts.sort("date", "line").select(Gift._fields).iter_rows()):
        if reason := _refusal(gift, badges):
            refused[gift] = reason
        else:
            badges[gift.badge].gifts.append(gift)
    return BadgeLedger(badges, refused)


def _refusal(gift: Gift, badges: dict[str, Badge]) -> str | None:
    won = {name: badge for name, badge in badges.items() if badge.week.about.date <= gift.date}
    if gift.badge not in won:
        return "no_such_badge"
    badge = won[gift.badge]
    if badge.holder != gift.giver:
        return "not_the_holder"
    held = [b for b in won.values() if (b.holder, b.week.season) == (gift.giver, badge.week.season)]
    return None if len(held) > badge.week.rules.badges_kept else "not_an_extra_badge"


def may_play(member: str, roster: SeriesRoster, since: date) -> bool:
    """Whether a holder is a member at any time from `since` on, and not banned."""
    _, until = roster.memberships.get(member, (date.max, date.min))
    return until >= since and member not in roster.bans
