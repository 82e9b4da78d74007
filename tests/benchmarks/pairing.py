"""Pairs round 15 of 1,000 athletes: `python -m tests.benchmarks.pairing`."""

import random
import tempfile
import time
from pathlib import Path

from analytics.archive.archive import Archive
from tests.building import championship, match, rulebook, store_with

ATHLETES, ROUNDS, TRIES = 1_000, 15, 5
AVOIDING = {"avoid_rematches": True, "avoid_repeated_partners": True}


def event(rounds_played):
    chance, field = random.Random(1), [str(number) for number in range(ATHLETES)]
    played = []
    for round in range(1, rounds_played + 1):
        chance.shuffle(field)
        for first in range(0, ATHLETES, 4):
            a, b = " ".join(field[first : first + 2]), " ".join(field[first + 2 : first + 4])
            played.append(match(round, a, b, 200, chance.randrange(200)))
    athletes = [{"athlete": one, "name": one, "federation": f"F{int(one) % 7}"} for one in field]
    return championship(*played, event={"rounds": ROUNDS}, athletes=athletes)


def seconds(store, settings):
    start = time.process_time()
    Archive(store, rules=rulebook(pairing=settings)).pairing("cup", "main")
    return time.process_time() - start


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for round, settings in ((1, {}), (ROUNDS, {}), (ROUNDS, AVOIDING)):
            store = store_with(Path(folder, f"{round}-{len(settings)}.duckdb"), event(round - 1))
            best = min(seconds(store, settings) for _ in range(TRIES))
            rules = ", ".join(settings) or "built-in rules"
            print(f"round {round}, {rules}: {best:.2f} s of processor time")
