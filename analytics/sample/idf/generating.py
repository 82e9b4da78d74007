"""The sample's championships in turn, each paired with the ranking that the earlier ones give."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict, replace

import numpy as np

from analytics.facts.championship import ATHLETES, CHAMPIONSHIP, ENTRIES, EVENTS
from analytics.facts.committee import SUBSTITUTIONS
from analytics.facts.document import Facts
from analytics.facts.register import NATIONALITIES, TRANSFERS
from analytics.rulebook.loading import built_in
from analytics.rules.calculation import Calculation
from analytics.rules.pairing.order import ranking_at_start
from analytics.sample.idf import plan
from analytics.sample.idf.entering import enter
from analytics.sample.idf.people import Person, people
from analytics.sample.idf.playing import place, play
from analytics.sample.idf.records import Records

SEED = 66


def championships() -> Iterator[Records]:
    everybody = {person.athlete: person for person in people(np.random.default_rng(SEED))}
    adults = (p for p in everybody.values() if p.federation == plan.TRANSFER_FROM and not p.junior)
    mover = max(adults, key=lambda person: person.strength)
    carded: dict[int, set[str]] = defaultdict(set)
    earlier: list[Facts] = []
    for number, planned in enumerate(plan.PLAN):
        moves = planned.start > plan.TRANSFERRED and everybody[mover.athlete] is mover
        if moves:
            everybody[mover.athlete] = replace(mover, federation=plan.TRANSFER_TO)
        invited = {key: p for key, p in everybody.items() if p.federation in planned.federations}
        random = np.random.default_rng([SEED, number])
        records = Records(planned, random, invited, carded[planned.start.year])
        if moves:
            _transfer(records, mover)
        _hold(records, earlier)
        earlier.append(records.facts())
        yield records


def _transfer(records: Records, mover: Person) -> None:
    athlete, to = mover.athlete, plan.TRANSFER_TO
    records.add(NATIONALITIES, athlete=athlete, date=plan.NATURALISED, nationality=to)
    records.add(TRANSFERS, athlete=athlete, date=plan.TRANSFERRED, federation=to)


def _hold(records: Records, earlier: list[Facts]) -> None:
    planned, rulebook = records.plan, built_in()
    about = {name: value for name, value in vars(planned).items() if name in CHAMPIONSHIP.schema}
    records.add(CHAMPIONSHIP, **about, invented=True)
    archive = Calculation(Facts.concat([*earlier, records.facts()]), rulebook)
    for order, event in enumerate(planned.events, 1):
        columns = {name: value for name, value in vars(event).items() if name in EVENTS.schema}
        records.add(EVENTS, **columns, order=order)
        enter(records, event)
        _list_athletes(records)
        if planned.kept_as == "places":
            place(records, event)
        else:
            ranking = ranking_at_start(archive, planned.championship, event.category)
            play(records, event, ranking, rulebook)
    _list_athletes(records)


def _list_athletes(records: Records) -> None:
    present = {row["athlete"] for row in records.rows[ENTRIES]}
    present |= {row["substitute"] for row in records.rows[SUBSTITUTIONS]}
    # Competition numbers are drawn, so that they lead to nobody's id.
    numbers = np.random.default_rng([SEED, len(present)]).permutation(len(present)) + 1
    records.rows[ATHLETES] = [
        asdict(records.people[athlete]) | {"number": str(number)}
        for athlete, number in zip(sorted(present), numbers, strict=True)
    ]
