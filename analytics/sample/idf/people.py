"""The invented athletes, each with a strength that no file shows."""

from dataclasses import dataclass
from datetime import date, timedelta

import numpy as np

from analytics.sample.idf.names import FEDERATIONS, Names

_JUNIORS = 36
_SHARE_OF_WOMEN = 0.28


@dataclass(frozen=True)
class Person:
    athlete: str
    name: str
    federation: str
    gender: str
    birth_date: date
    strength: float
    junior: bool


def people(random: np.random.Generator) -> list[Person]:
    """Adults, and juniors who are 15 or 16 in mid-2024, so that some have turned 18 by mid-2026."""
    codes = list(FEDERATIONS)
    adults = [(code, False) for code, (count, _) in FEDERATIONS.items() for _ in range(count)]
    juniors = [(codes[number % 9], True) for number in range(_JUNIORS)]
    tradition = {code: random.normal(0, 0.1) for code in codes}
    named: dict[str, Person] = {}
    for number, (code, junior) in enumerate([*adults, *juniors], 1001):
        gender = "female" if random.random() < _SHARE_OF_WOMEN else "male"
        name = _name(random, FEDERATIONS[code][1], gender)
        while name in named:
            name = _name(random, FEDERATIONS[code][1], gender)
        first, days = (date(2007, 8, 1), 680) if junior else (date(1952, 1, 1), 18_000)
        born = first + timedelta(int(random.integers(days)))
        strength = tradition[code] + random.normal(0, 0.25)
        named[name] = Person(str(number), name, code, gender, born, strength, junior)
    return list(named.values())


def _name(random: np.random.Generator, names: Names, gender: str) -> str:
    given = random.choice((names.female if gender == "female" else names.male).split())
    family = random.choice(names.family.split(), names.family_names, replace=False)
    return " ".join([given, *family]) + (names.feminine_ending if gender == "female" else "")
