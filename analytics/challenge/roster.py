"""Who is a member of the series on a day, and who is banned."""

from dataclasses import dataclass, field
from datetime import date

from analytics.facts.challenge import BANS, MEMBERS
from analytics.facts.document import Facts


@dataclass(frozen=True)
class Roster:
    names: dict[str, str] = field(default_factory=dict)
    memberships: dict[str, tuple[date, date]] = field(default_factory=dict)
    bans: dict[str, date] = field(default_factory=dict)

    @classmethod
    def of(cls, facts: Facts) -> "Roster":
        members = facts[MEMBERS].select("member", "name", "joined", "until").rows()
        return cls(
            {member: name for member, name, *_ in members},
            {member: (start or date.min, end or date.max) for member, _, start, end in members},
            dict(facts[BANS].select("member", "date").rows()),
        )

    def name(self, member: str) -> str:
        return self.names.get(member, member)

    def is_member(self, member: str, day: date) -> bool:
        joined, until = self.memberships.get(member, (date.max, date.min))
        return joined <= day <= until

    def is_banned(self, member: str, day: date) -> bool:
        return member in self.bans and self.bans[member] <= day
