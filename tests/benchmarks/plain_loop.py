"""The baseline: the classification of changing partners as a plain-Python loop, with its checks.

It shares no code with the product, so it also serves as a second opinion on its answers.
Usage: python plain_loop.py RESULTS.csv
"""

import csv
import sys
from collections import defaultdict

GOAL = 200


def read_tables(path):
    tables, seated = defaultdict(list), set()
    with open(path, encoding="utf-8", newline="") as file:  # noqa: PTH123
        for line, row in enumerate(csv.DictReader(file), 2):
            round, entrant = int(row["round"]), row["entrant"].strip()
            points, penalty = int(row["points"] or 0), int(row["penalty"] or 0)
            side, incident = row["side"].strip().lower(), row["incident"].strip().lower()
            if min(points, penalty) < 0 or side not in ("a", "b") or not entrant:
                raise ValueError(f"line {line}: a bad value")
            if incident not in ("", "absent", "red", "sheet_error"):
                raise ValueError(f"line {line}: an unknown incident")
            if (round, entrant) in seated:
                raise ValueError(f"line {line}: seated twice")
            seated.add((round, entrant))
            tables[round, int(row["table"])].append((entrant, side, points, penalty, incident))
    return tables


def score(seats):
    """Each seat's entrant, games won, effectiveness, points for and points against."""
    scores = {side: points for _, side, points, _, _ in seats}
    incidents = {incident for *_, incident in seats if incident}
    if sorted(side for _, side, *_ in seats) != ["a", "a", "b", "b"]:
        raise ValueError("a table needs two a side")
    if any(points != scores[side] for _, side, points, _, _ in seats):
        raise ValueError("partners' scores differ")
    if not incidents and (scores["a"] == scores["b"] or min(scores.values()) >= GOAL):
        raise ValueError("impossible scores")
    for entrant, side, points, penalty, incident in seats:
        net, opposing = max(points - penalty, 0), scores["b" if side == "a" else "a"]
        if incident or "sheet_error" in incidents:
            yield entrant, 0, -GOAL, 0, GOAL
        elif incidents:
            award = GOAL if "red" in incidents else 100
            yield entrant, 1, award, award, 0
        elif net > opposing:
            yield entrant, 1, GOAL - opposing, net, opposing
        else:
            yield entrant, 0, net - GOAL, net, opposing


def classify(path):
    totals = defaultdict(lambda: [0, 0, 0, 0])
    for seats in read_tables(path).values():
        for entrant, *figures in score(seats):
            for index, figure in enumerate(figures):
                totals[entrant][index] += figure
    ordered = sorted(totals.items(), key=lambda item: item[1][:3], reverse=True)
    place, previous = 0, None
    for position, (entrant, figures) in enumerate(ordered, 1):
        if figures[:3] != previous:
            place, previous = position, figures[:3]
        yield place, entrant, *figures


if __name__ == "__main__":
    csv.writer(sys.stdout).writerows(classify(sys.argv[1]))
