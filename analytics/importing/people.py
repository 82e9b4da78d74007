"""Everyone that the store knows, under every name that they have been entered by."""

from collections.abc import Iterator
from dataclasses import dataclass, field, fields
from datetime import date
from typing import Any, Self

from analytics.facts.championship import ATHLETES
from analytics.facts.document import Facts
from analytics.facts.identity import merged_ids
from analytics.importing.names import SAME_WORDS, Likeness, NameIndex


@dataclass(frozen=True)
class Listing:
    """One row of a championship's athletes."""

    championship: str
    athlete: str
    name: str
    federation: str
    gender: str | None
    birth_date: date | None
    file: str
    line: int

    @classmethod
    def all_in(cls, facts: Facts) -> list[Self]:
        rows: list[dict[str, Any]] = facts[ATHLETES].drop("nationality").to_dicts()
        return [cls(**{one.name: row[one.name] for one in fields(cls)}) for row in rows]

    def contradicts(self, other: "Listing") -> bool:
        """Whether a recorded gender or birth date tells the two apart."""
        pairs = ((self.gender, other.gender), (self.birth_date, other.birth_date))
        return any(None not in pair and pair[0] != pair[1] for pair in pairs)

    def __str__(self) -> str:
        born = f", born {self.birth_date}" if self.birth_date else ""
        return f"{self.athlete} ({self.name}, {self.federation}{born}, at {self.championship})"


@dataclass
class People:
    merges: dict[str, str]
    _by_person: dict[str, list[Listing]] = field(default_factory=dict)
    _by_name: dict[str, list[Listing]] = field(default_factory=dict)
    _index: NameIndex = field(default_factory=NameIndex)

    @classmethod
    def of(cls, facts: Facts) -> Self:
        """`facts` are as stored, before merges."""
        people = cls(merged_ids(facts))
        for listing in Listing.all_in(facts):
            people.add(listing)
        return people

    def add(self, listing: Listing) -> None:
        self._by_person.setdefault(self.person(listing.athlete), []).append(listing)
        self._by_name.setdefault(listing.name, []).append(listing)
        self._index.add(listing.name)

    def person(self, athlete: str) -> str:
        """The id that `athlete` is read as."""
        return self.merges.get(athlete, athlete)

    def listings(self, athlete: str) -> list[Listing]:
        return self._by_person.get(self.person(athlete), [])

    def named_like(self, name: str) -> Iterator[tuple[Listing, Likeness]]:
        for other, why in self._index.like(name).items():
            for listing in self._by_name[other]:
                yield listing, why

    def candidates_for(self, one: Listing) -> Iterator[tuple[Listing, Likeness]]:
        """Those who may be `one`. Where the very name is the same, a birth date may be the slip."""
        for other, why in self.named_like(one.name):
            if why in SAME_WORDS or not one.contradicts(other):
                yield other, why

    def __iter__(self) -> Iterator[str]:
        return iter(self._by_person)
