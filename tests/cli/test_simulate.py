import csv
from pathlib import Path

import numpy as np
import polars as pl
import pytest

from analytics import Archive
from analytics.analysis.simulation.match import MatchModel
from analytics.analysis.simulation.measures import MEASURES
from analytics.analysis.simulation.run import MOST_WORKERS
from analytics.archive.archive import simulation_of
from analytics.language.catalogue import catalogue
from analytics.reporting import SimulationReport, SimulationStudy
from analytics.reporting.exhibits import Paragraph, Table
from analytics.reporting.outline import walk
from tests.building import championship, match, store_with

SMALL = ("--entrants", 10, "--events", 200, "--format", "csv")


def proposal(text, name="mine.toml"):
    Path(name).write_text(text, encoding="utf-8")
    return name


def club_store(spread, matches, folder=Path()):
    """Twelve athletes, of whom a higher number is stronger, meeting at random."""
    random = np.random.default_rng(0)
    seats = random.permuted(np.tile(np.arange(12), (matches, 1)), axis=1)[:, :4]
    strength = (np.arange(12) - 5.5) / np.arange(12).std() * spread
    played = MatchModel().play(random, strength[seats] @ [1, 1, -1, -1])
    tables = (
        match(None, f"{a} {b}", f"{c} {d}", int(ours), int(theirs))
        for (a, b, c, d), ours, theirs in zip(seats, played.points_a, played.points_b, strict=True)
    )
    return store_with(folder / "club.duckdb", championship(*tables))


@pytest.fixture(scope="module")
def skilled(tmp_path_factory):
    return club_store(0.6, 400, tmp_path_factory.mktemp("skilled"))


def test_with_no_store_it_simulates_on_defaults_and_says_so(run):
    ran = run("simulate", "seven-to-300", *SMALL)
    figures = {(row["measure"], row["rules"]): row for row in ran.rows}
    assert set(figures) == {(m, rules) for m in MEASURES for rules in ("baseline", "seven-to-300")}
    assert float(figures["event_hours", "seven-to-300"]["change"]) < -3
    assert figures["event_hours", "baseline"]["change"] == ""
    assert all(words in ran.err for words in ("assumed", "default model", "is shorter", "100%"))
    assert "With “7 matches to 300”" in ran.err
    assert not Path("data").exists()


def test_what_cannot_be_simulated_is_named(run):
    text = "[pairing]\navoid_rematches = true\n[classification]\nno_show_points = 0"
    ran = run("simulate", proposal(text, "baseline.toml"), *SMALL)
    assert {row["change"] for row in ran.rows if row["rules"] != "baseline"} == {"0"}
    for words in ("without avoiding", "no_show_points", "none of the simulated figures changes"):
        assert words in ran.err


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["--events", 10**6, "--entrants", 4000], "at most 166,666 events"),
        (["--spread", "nan"], "0 to 2"),
        (["--spread", 2.01], "0 to 2"),
        (["--seed", -1], "The seed"),
        (["--modality", "teams"], "individual, pairs"),
        (["--store", "mistyped.duckdb"], "mistyped.duckdb"),
        (["--rules", "dcs"], "idf"),
        (["--export", "."], "new or empty"),
        (["--out", "."], "new or empty"),
        (["long.toml"], "long.toml, line 3"),
        (["missing.toml"], "missing.toml"),
    ],
)
def test_a_bad_request_is_refused_before_anything_is_played(run, words, said):
    proposal("[format]\ngoal = 500\nrounds = 31", "long.toml")
    ran = run("simulate", *words)
    assert (ran.status, ran.out) == (1, "")
    assert said in ran.err
    assert "simulated events" not in ran.err


@pytest.mark.parametrize("modality", ["Parejas", "individual"])
def test_exported_events_are_classified_alike_once_imported(run, modality):
    proposal("[format]\nrounds = 5", "dominorank.toml")
    rules = """[classification]
    criteria = ["won", "head_to_head", "opponents_won", "points_against"]
    cap_points_at_goal = true"""
    field = ("--modality", modality, "--entrants", 11)
    assert run("simulate", proposal(rules), *field, "--export", "invented").status == 0
    imported = run("import", "invented")
    assert imported.status == 0, imported.err
    archive, places = Archive(), []
    for folder in sorted(Path("invented").iterdir()):
        with (folder / "places.csv").open(encoding="utf-8-sig") as file:
            places.append({row["entrant"]: row["place"] for row in csv.DictReader(file)})
        table = archive.standings(folder.name, "event-1").select("entrant", "place")
        assert {entrant: str(place) for entrant, place in table.rows()} == places[-1]
    assert len(places[0]) == 11
    assert places[0] != places[1]
    assert archive.championships()["invented"].all()
    assert archive.ranking().is_empty()


def test_strength_finds_the_strong_athletes_of_a_store(run, skilled):
    ran = run("strength", "--store", skilled, "--format", "csv", "--lang", "es")
    order = [int(row["athlete"]) for row in ran.rows]
    assert np.corrcoef(order, range(12))[0, 1] < -0.9
    assert "Nota: Los resultados registrados muestran claras diferencias" in ran.err
    (check,) = run("strength", "--show", "check", "--store", skilled, "--format", "csv").rows
    assert float(check["spread_low"]) < 0.6 < float(check["spread_high"])
    assert (check["matches"], check["held_out"]) == ("400", "200")


def test_strength_takes_a_hundred_matches(run):
    ran = run("strength", "--store", club_store(0, 99))
    assert ran.status == 1
    assert "this store has 99" in ran.err


def test_a_hundred_matches_that_settle_nothing_leave_the_assumed_spread():
    simulation = simulation_of(Archive(club_store(0.1, 100)))
    assert (simulation.spread, simulation.spread_notice.code) == (
        0.25,
        "simulation.spread_unsettled",
    )


def test_a_simulation_takes_the_stores_spread_unless_given_one(skilled):
    archive = Archive(skilled)
    assert simulation_of(archive).spread == pytest.approx(0.6, abs=0.2)
    assert simulation_of(archive, spread=0).spread == 0


def test_the_library_gives_the_figures_as_a_frame_and_says_what_they_rest_on():
    played = Archive().simulation("seven-to-300", entrants=8, events=20, workers=1)
    hours = played.filter(measure="event_hours")
    assert hours["value"][0] > hours["value"][1]
    assert Archive().simulation_notices(spread=0.5)[0].code == "simulation.spread_chosen"


def test_the_report_on_coin_tosses_says_plainly_that_they_show_no_skill():
    archive = Archive(club_store(0, 300))
    capped = proposal("[classification]\neffectiveness_cap = 100")
    field = {"entrants": 8, "events": 20, "spread": 0}
    for lang, plainly, lower in (("en", "show no skill", "lower"), ("es", "no muestran", "baja")):
        report = SimulationReport(archive, ["seven-to-300", capped], lang=lang, **field)
        shown = list(walk([report.summary(), report.formats(), report.results(), report.skill()]))
        assert any(plainly in one.text for one in shown if isinstance(one, Paragraph))
        formats, results = [one for one in shown if isinstance(one, Table)][:2]
        assert formats.values["minutes"] == [40, 55, 40]
        assert results.values["verdict"][-1] == lower
    assert formats.values["rules"] == ["Reglas vigentes", "7 partidas a 300", "mine"]
    assert formats.values["changes"][2].endswith(": 100")
    assert "ninguna federación ha propuesto: «7 partidas a 300»." in formats.note


@pytest.mark.parametrize(("error", "shown"), [(0, "0.00"), (0.001, "0.01"), (0.024, "0.02")])
def test_only_a_figure_with_no_error_is_shown_with_none(error, shown):
    row = {"measure": "event_hours", "value": 7.5, "error": error, "rules": "baseline"}
    figures = pl.DataFrame([row | {"change": 0.0, "change_error": 0.0}])
    worded = SimulationStudy(Archive(), [], catalogue("en")).with_errors(figures)
    assert worded["value"].item() == f"7.50 ± {shown}"


def test_the_help_gives_the_limit_on_workers(run):
    assert f"{MOST_WORKERS}." in run("simulate", "--help").out.split("--workers")[1].split("--")[0]
