from analytics.reporting.findings import as_problems
from analytics.rules.audit import published
from tests.building import calculate, championship, match
from tests.rules.audit.auditing import codes, found, podium

# 1 wins twice; 3 ends on +50, 2 on -50 and 4 on -250.
PLAYED = match(1, "1 2", "3 4", 200, 100), match(2, "1 3", "2 4", 200, 50)


def cup(places, **more):
    return championship(*PLAYED, places=places.replace(" ", "\n"), **more)


def test_a_table_that_agrees_gives_no_finding():
    table = "entrant,place,won,effectiveness 1,1,2,250 3,2,1,50 2,3,1,-50 4,4,0,-250"
    assert codes(published.check, cup(table)) == []


def test_a_table_alone_has_nothing_to_disagree_with():
    assert codes(published.check, podium("2", "1")) == []


def test_swapped_places_block_and_name_their_lines():
    findings = found(published.check, cup("entrant,place 1,1 2,2 3,3 4,4"))
    assert [(f["severity"], f["entrant"], f["lines"]) for f in findings] == [
        ("blocking", "2", [3]),
        ("blocking", "3", [4]),
    ]
    assert findings[0]["differences"] == [{"figure": "place", "published": 2, "calculated": 3}]


def test_a_figure_that_is_one_out_is_reported():
    [finding] = found(published.check, cup("entrant,place,points_for 1,1,401 3,2, 2,3,250 4,4,150"))
    assert finding["differences"] == [{"figure": "points_for", "published": 401, "calculated": 400}]


def test_a_disagreement_is_reported_when_the_table_is_official_too():
    official = cup("entrant,place 1,1 2,2 3,3 4,4", event={"official": "places"})
    assert codes(published.check, official) == ["results_disagree"] * 2


def test_a_table_may_stop_short_if_it_says_so():
    assert codes(published.check, cup("entrant,place 1,1 3,2", event={"field_size": 4})) == []
    assert codes(published.check, cup("entrant,place 1,1 3,2 2, 4,")) == []
    [finding] = found(published.check, cup("entrant,place 1,1 3,2"))
    assert (finding["code"], finding["entrants"]) == ("places_incomplete", ["2", "4"])


def test_someone_left_out_of_the_top_is_a_disagreement():
    findings = found(published.check, cup("entrant,place 1,1 2,3", event={"field_size": 4}))
    assert [(f["code"], f["entrant"]) for f in findings] == [("places_disagree", "3")]


def test_a_place_for_someone_with_no_results_is_a_disagreement():
    [finding] = found(published.check, cup("entrant,place 1,1 3,2 2,3 4,4 9,5"))
    assert finding["differences"] == [{"figure": "place", "published": 5, "calculated": None}]


def test_the_table_may_have_been_printed_before_or_after_an_expulsion():
    for table in ("1,1 3,2 2,3 4,4", "3,1 2,2 4,3 1,", "3,1 2,2 4,3"):
        expelled = cup(f"entrant,place {table}", cards="athlete,card\n1,black")
        assert codes(published.check, expelled) == []


def test_import_can_warn_of_disagreements_in_many_championships():
    wrong = "entrant,place,won 1,1,1 3,2,1 2,3,1 4,4,0"
    calculation = calculate(cup(wrong, id="east"), cup(wrong, id="west"))
    east, west = map(str, as_problems(published.disagreements(calculation)))
    assert east.startswith("places.csv, line 2: east/main:")
    assert "won 1 in the table, 2 by the results" in west
