from itertools import islice

import polars as pl
import pytest

from analytics.sample.idf.generating import championships
from analytics.sample.idf.plan import PLAN
from analytics.sample.idf.records import files
from analytics.shipped import shipped

FOLDERS = [shipped("data") / "sample" / planned.championship for planned in PLAN]


def everywhere(table):
    """One table of every championship that has it, as text."""
    paths = [path for folder in FOLDERS if (path := folder / f"{table}.csv").exists()]
    return pl.concat(
        (
            pl.read_csv(p, infer_schema=False).with_columns(held=pl.lit(p.parent.name))
            for p in paths
        ),
        how="diagonal",
    )


def test_the_first_two_championships_are_what_the_generator_gives():
    for records, folder in zip(islice(championships(), 2), FOLDERS, strict=False):
        assert files(records) == {f.name: f.read_text(encoding="utf-8") for f in folder.iterdir()}


def test_every_championship_says_that_it_is_invented():
    about = everywhere("championship")
    assert about["invented"].to_list() == ["true"] * len(PLAN)
    assert about["name"].str.starts_with("Invented").all()


def test_the_sample_covers_every_kind_of_event_and_both_alphabets():
    events, athletes = everywhere("events"), everywhere("athletes")
    assert set(everywhere("championship")["level"]) == {"world", "regional"}
    assert set(events["modality"]) == {"individual", "pairs", "teams"}
    assert "female" in events["gender"]
    assert "u18" in events["category"]
    assert athletes["federation"].n_unique() == 18
    assert athletes["name"].str.contains(r"\p{Cyrillic}").any()
    assert set(everywhere("places")["held"]) == set(events["held"]) - {
        *everywhere("results")["held"]
    }


def test_the_last_championship_has_400_athletes_and_15_rounds():
    results = everywhere("results").filter(held="world-2026", event="individual")
    assert (results["entrant"].n_unique(), results["round"].n_unique()) == (400, 15)


def test_the_results_have_penalties_every_incident_and_both_layouts():
    results = everywhere("results")
    assert set(results["incident"].drop_nulls()) == {"absent", "red", "sheet_error", "bye"}
    assert all(results[column].count() for column in ("penalty", "a1", "entrant"))


@pytest.mark.parametrize(
    "kept",
    [
        *("appeals.decision", "cards.by_accumulation", "entries.guest", "hands.hand"),
        *("nationalities.athlete", "permissions.athlete", "protests.decision"),
        *("substitutions.athlete", "suspensions.athlete", "transfers.athlete"),
        "withdrawals.entrant",
    ],
)
def test_the_committee_has_something_of_each_kind_to_look_at(kept):
    table, column = kept.split(".")
    assert everywhere(table)[column].count()


def test_losing_scores_resemble_those_of_club_play():
    scored = everywhere("results").filter(pl.col("held") >= "world").drop_nulls("points")
    tables = scored.group_by("held", "event", "round", "table")
    losing = tables.agg(pl.col("points").cast(pl.Int64).min())["points"]
    assert losing.mean() == pytest.approx(98, abs=5)
    assert losing.std() == pytest.approx(62, abs=5)
    assert (losing == 0).mean() == pytest.approx(0.1, abs=0.02)
