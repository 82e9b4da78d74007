"""The report classes, which answer by running the shipped notebooks."""

import pytest

from analytics import Archive, DominorankError
from analytics.reporting import (
    AthleteReport,
    BonusReport,
    ClassificationReport,
    FrontReport,
    MethodReport,
    Names,
    RankingReport,
    catalogue,
)
from tests.building import championship, match, store_with


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    cup = championship(places="entrant,place\nA,1\nB,2\nC,3")
    return Archive(store_with(tmp_path_factory.mktemp("store") / "store.duckdb", cup))


def test_a_methods_argument_changes_that_answer_alone(archive):
    report = FrontReport(archive)
    assert report.ranking(places=2).values["athlete"] == ["A", "B"]
    assert report.ranking().values["athlete"] == ["A", "B", "C"]


def test_pages_can_be_asked_in_any_order(archive):
    report = AthleteReport(archive)
    first, last = report.page("A"), report.page("C")
    places = [page.events().values["place"] for page in (last, first, last)]
    assert places == [[3], [1], [3]]


def test_a_heading_is_in_the_reports_language(archive):
    heading = AthleteReport(archive, lang="es").page("A").heading("events", level=3)
    assert (heading.text, heading.level) == ("Pruebas", 3)


def test_a_part_with_nothing_to_show_is_none(archive):
    page = ClassificationReport(archive).page("main")
    assert (page.close_places(), page.progress_chart(), page.progress_table()) == (None,) * 3


def test_a_paragraph_is_the_notebooks_prose_without_its_markup(archive):
    formula = MethodReport(archive).paragraph("ranking_formula").text
    assert "A result is the table's points for the place" in formula


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda archive: BonusReport(archive, "cop"), "Did you mean 'cup'"),
        (lambda archive: BonusReport(archive).heading("by_athletes"), "Did you mean 'by_athlete'"),
        (lambda archive: ClassificationReport(archive).page("mian"), "Did you mean 'main'"),
        (lambda archive: RankingReport(archive).page("u99"), "There is no list 'u99'"),
        (lambda archive: AthleteReport(archive).page("Nobody"), "Nobody"),
    ],
)
def test_an_unknown_name_is_refused_at_once(archive, ask, message):
    with pytest.raises(DominorankError, match=message):
        ask(archive)


def test_a_stand_in_is_marked_as_one_and_an_expelled_athlete_is_not(tmp_path):
    cup = championship(
        match(1, "A B", "C X", 200, 50),
        athletes="athlete,name,federation,stand_in\nA,Ana,VEN,false\nB,Beto,VEN,false\n"
        "C,Cira,VEN,false\nX,Fantasma,VEN,true",
        cards="round,athlete,card\n1,C,black",
    )
    names = Names(Archive(store_with(tmp_path / "store.duckdb", cup)), catalogue())
    unplaced = names.entrants("cup", "main").tail(2).select("entrant", "place", "remarks")
    assert unplaced.rows() == [("C", None, None), ("X", None, "Stand-in")]
