"""Who enters each event of the sample."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from analytics.facts.championship import ENTRIES
from analytics.facts.committee import PERMISSIONS, SUSPENSIONS
from analytics.sample.idf.people import Person
from analytics.sample.idf.plan import EventPlan
from analytics.sample.idf.records import Records


def candidates(records: Records, event: EventPlan) -> list[Person]:
    """Those who may enter, likeliest first: the strong, and those already in another event."""
    present = {row["athlete"] for row in records.rows[ENTRIES]}
    suspended = {row["athlete"] for row in records.rows[SUSPENSIONS]}
    likelihood = {
        person: person.strength + records.random.normal(0, 0.6) + 2 * (person.athlete in present)
        for person in records.people.values()
        if person.athlete not in suspended
        and event.gender in ("mixed", person.gender)
        and _is_minor(records, person) == (event.category != "open")
    }
    return sorted(likelihood, key=likelihood.__getitem__, reverse=True)


def _is_minor(records: Records, person: Person) -> bool:
    start = records.plan.start
    return person.birth_date > start.replace(year=start.year - 18)


def enter(records: Records, event: EventPlan) -> None:
    pool = candidates(records, event)
    if event.modality == "individual":
        _enter_athletes(records, event, pool)
    else:
        _enter_groups(records, event, pool)


def _enter_athletes(records: Records, event: EventPlan, pool: Sequence[Person]) -> None:
    # Those with a card this year all come back, so that cards can accumulate.
    field = sorted(pool, key=lambda person: person.athlete not in records.carded)[: event.entrants]
    if event.junior:
        minors = [person for person in records.people.values() if _is_minor(records, person)]
        field[-1] = max(minors, key=lambda person: person.strength)
        if event.junior == "permitted":
            records.add(PERMISSIONS, athlete=field[-1].athlete, category=event.category)
    seeded = sorted(field, key=lambda person: -person.strength)[: event.seeds]
    seeds = {person.athlete: seed for seed, person in enumerate(seeded, 1)}
    for athlete in sorted(person.athlete for person in field):
        row = {"entrant": athlete, "athlete": athlete, "seed": seeds.get(athlete)}
        records.add(ENTRIES, event=event.event, **row)


def _enter_groups(records: Records, event: EventPlan, pool: Sequence[Person]) -> None:
    groups = list(_compatriots(pool, event.unit_size * event.units))[: event.entrants]
    numbers: Counter[str] = Counter()
    named = {}
    for group in groups:
        code = group[0].federation
        numbers[code] += 1
        named[f"{code}-{numbers[code]}"] = group
    if event.guest_pair:
        named.popitem()
        taken = {person for group in named.values() for person in group}
        spare = {person.federation: person for person in reversed(pool) if person not in taken}
        named["Guests"] = list(spare.values())[-2:]
    for name, group in sorted(named.items()):
        for seat, person in enumerate(group):
            row = {"athlete": person.athlete, "entrant": name, "guest": name == "Guests"}
            if event.modality == "teams":
                unit = f"{name}{'ab'[seat // 2]}" if event.unit_size == 2 else person.athlete
                row |= {"entrant": unit, "team": name}
            records.add(ENTRIES, event=event.event, **row)


def _compatriots(pool: Sequence[Person], size: int) -> Iterator[list[Person]]:
    waiting: dict[str, list[Person]] = defaultdict(list)
    for person in pool:
        waiting[person.federation].append(person)
        if len(waiting[person.federation]) == size:
            yield waiting.pop(person.federation)
