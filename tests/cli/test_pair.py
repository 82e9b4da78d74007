import csv
import random
from datetime import date
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analytics.archive.archive import Archive
from analytics.errors import DominorankError
from analytics.rules.audit.checks import audit
from analytics.rules.pairing.next_round import NextRound
from tests.building import bye, calculate, championship, match, store_with

PAIRS = {"modality": "pairs"}
ROUND_1 = (match(1, "007", "B", 200, 50), match(1, "Ñ", "D", 200, 90), bye(1, "E"))
HALF_OF_ROUND_2 = (match(2, "007", "Ñ", 200, 50), bye(2, "B"))


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    return store_with(
        tmp_path_factory.mktemp("pair") / "store.duckdb",
        championship(*ROUND_1, event={**PAIRS, "rounds": 2}),
        championship(*ROUND_1, id="over", event={**PAIRS, "rounds": 1}),
        championship(match(1, "A", "B"), match(1, "C", "D"), id="waiting", event=PAIRS),
        championship(match(None, "A", "B", 200, 0), id="log", event=PAIRS),
        championship(id="placed", places="entrant,place\nA,1"),
        championship(id="empty", event=PAIRS),
        championship(*ROUND_1, *HALF_OF_ROUND_2, id="untyped", event=PAIRS),
        championship(
            *(*ROUND_1, *HALF_OF_ROUND_2),
            id="left",
            event=PAIRS,
            withdrawals="entrant,from_round\nD,2",
        ),
        championship(
            id="whole",
            event={"modality": "teams"},
            entries=[{"entrant": team, "athlete": team + n} for team in "XY" for n in "123"],
        ),
    )


@pytest.fixture(scope="module")
def archive(store):
    return Archive(store)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("over", "round 1 was its last"),
        ("waiting", r"(?s)line 2, line 3.*table 1 \(A, B\).*line 4, line 5.*table 2 \(C, D\)"),
        ("log", "results with no round"),
        ("placed", "published places"),
        ("empty", "has 0 to seat"),
        ("untyped", "round 2 has no sheet for D, E"),
        ("whole", "more than two athletes are entered as X, Y"),
    ],
)
def test_an_event_with_no_next_round_to_pair_is_refused(archive, name, message):
    with pytest.raises(DominorankError, match=message):
        archive.pairing(name, "main")


def test_fewer_than_a_table_missing_from_the_last_round_do_not_stop_the_next(archive):
    assert set(archive.pairing("left", "main")["entrant"]) == {"007", "Ñ", "B", "E"}


def test_the_file_takes_the_scores_and_is_never_overwritten(run, store):
    words = ("pair", "cup/main", "--store", store, "--format", "csv", "--out", "round.csv")
    seats = [(row["entrant"], row["table"], row["side"]) for row in run(*words).rows]
    assert seats == [
        ("007", "1", "a"),
        ("Ñ", "1", "b"),
        ("E", "2", "a"),
        ("D", "2", "b"),
        ("B", "", ""),
    ]

    file = Path("round.csv")
    sheet = list(csv.DictReader(file.read_text(encoding="utf-8-sig").splitlines()))
    with file.open("w", encoding="utf-8", newline="") as filled:
        writer = csv.DictWriter(filled, sheet[0])
        writer.writeheader()
        writer.writerows(
            row | {"points_a": 200, "points_b": 30} if row["b"] else row for row in sheet
        )
    assert "may hold scores" in run(*words).err
    table = run("standings", file, "--format", "csv").rows
    assert [row["entrant"] for row in table if row["won"] == "1"] == ["007", "E", "B"]


def test_the_workbook_is_read_back_with_its_ids_unchanged(run, store):
    assert run("pair", "cup/main", "--store", store, "--out", "round.xlsx").status == 0
    table = run("standings", "round.xlsx", "--format", "csv").rows
    assert {row["entrant"] for row in table} == {"007", "B", "Ñ", "D", "E"}


@pytest.mark.parametrize(("modality", "members"), [("individual", 1), ("pairs", 2), ("teams", 2)])
@settings(max_examples=5)
@given(size=st.sampled_from(range(6, 20, 2)), avoiding=st.booleans(), seed=st.integers(1, 999))
def test_any_event_paired_round_by_round_passes_the_audit(modality, members, size, avoiding, seed):
    chance = random.Random(seed)
    units = [f"U{number}" for number in range(size + (modality != "teams"))]
    entries = [
        {
            "entrant": unit,
            "athlete": f"{unit}-{member}",
            "team": f"T{index // 2}" if modality == "teams" else None,
        }
        for index, unit in enumerate(units)
        for member in range(members)
    ]
    played = []

    def so_far():
        cup = championship(*played, event={"modality": modality, "rounds": 3}, entries=entries)
        return calculate(cup, pairing={"avoid_rematches": avoiding, "draw": seed})

    for round in (1, 2, 3):
        archive = so_far()
        seats = NextRound(archive, archive).seats
        assert sorted(seats["entrant"]) == sorted(units)
        for _, table in seats.drop_nulls("table").group_by("table", maintain_order=True):
            sides = (" ".join(table.filter(side=side)["entrant"]) for side in "ab")
            played.append(match(round, *sides, *chance.sample([200, chance.choice([0, 90])], 2)))
        played += [bye(round, unit) for unit in seats.filter(incident="bye")["entrant"]]
    assert audit(so_far(), "cup", date(2026, 1, 1)).is_empty()
