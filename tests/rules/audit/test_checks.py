import json

from analytics.reporting import catalogue
from analytics.rules.audit.audited import Audited
from analytics.rules.audit.checks import audit
from analytics.rules.audit.codes import CODES
from analytics.rules.audit.coverage import coverage
from analytics.rules.classification import recording
from tests.building import calculate, championship, match, rulebook
from tests.rules.audit.auditing import DAY, athlete, podium

SEEDED = "entrant,athlete,seed\n" + "\n".join(f"P{n},{n}{x},{n}" for n in "1234" for x in "AB")
FIRST_ROUND = match(1, "P1", "P3", 250, 100), match(1, "P2", "P4", 200, 120)


def cup(*matches, **more):
    return championship(*matches, event={"modality": "pairs"}, entries=SEEDED, **more)


def test_a_small_clean_event_gives_no_finding():
    second = match(2, "P1", "P2", 200, 0), match(2, "P4", "P3", 200, 0)
    assert audit(calculate(cup(*FIRST_ROUND, *second)), "cup", DAY).is_empty()


def test_odd_pairings_give_one_note_which_follows_graver_findings():
    rematches = match(2, "P1", "P3", 200, 0), match(2, "P2", "P4", 200, 0)
    again = match(3, "P1", "P3", 200, 0), match(3, "P2", "P4", 200, 0)
    odd = cup(*FIRST_ROUND, *rematches, *again, cards="round,athlete,card\n1,3A,red\n,4A,black")
    findings = audit(calculate(odd), "cup", DAY)
    assert findings.select("severity", "code").rows() == [
        ("blocking", "red_card_without_forfeit"),
        ("warning", "suspension_missing"),
        ("note", "pairings_depart"),
    ]
    assert json.loads(findings["values"][-1])["rounds"] == [2, 3]


def test_a_what_if_is_not_what_is_audited():
    table = "entrant,place,effectiveness\nP1,1,100\nP2,2,80\nP4,3,-80\nP3,4,-100"
    played = recording(cup(*FIRST_ROUND, places=table), rulebook().classification)
    what_if = calculate(played, classification={"effectiveness": "difference"})
    assert what_if.classification["effectiveness"][0] == 150
    assert audit(what_if, "cup", DAY).is_empty()


def test_a_stand_in_breaks_no_rule_of_entry_and_may_come_and_go():
    def codes(stand_in):
        people = [athlete(one, gender="female") for one in "1234"]
        filler = athlete("X", "PAN", gender="male", birth_date="1960-01-01", stand_in=stand_in)
        now = championship(
            match(1, "1 2", "3 X", incident={"X": "absent"}),
            match(2, "1 3", "2 4", 200, 50),
            event={"category": "u18", "gender": "female"},
            athletes=[*people, filler],
        )
        old = podium("X", id="old", end="2023-01-01", athletes=[athlete("X", stand_in=stand_in)])
        findings = audit(calculate(old, now), "cup", DAY, notes=False)
        return set(findings.filter(findings["values"].str.contains('"X"'))["code"])

    assert codes(stand_in=True) == set()
    assert codes(stand_in=False) == {
        *("too_old", "wrong_gender", "country_changed", "transfer_missing"),
        *("entrants_missing", "no_show_without_card"),
    }


def checks(*championships):
    table = coverage(Audited(calculate(*championships), "cup", DAY), catalogue("en"))
    return {check: rest for check, *rest in table.select("check", "status", "reason").rows()}


def test_every_finding_belongs_to_a_listed_check():
    assert set(checks(podium("1"))) == {code.check for code in CODES.values()}


def test_a_check_says_what_it_lacked():
    people = [athlete("1", birth_date="1990-01-01"), athlete("2")]
    by_places = checks(podium("1", "2", athletes=people, level="regional"))
    assert by_places["age"] == ["partly", "Athletes with a birth date: 1 of 2."]
    assert by_places["scores"] == ["could_not", "Events with match results: 0 of 1."]
    assert by_places["limits"][0] == by_places["gender"][0] == "not_needed"
    played = checks(cup(*FIRST_ROUND), podium("1A", id="old", end="2020-01-01"))
    assert [played[one][0] for one in ("scores", "nationality", "country", "hands")] == [
        *("ran", "ran", "ran", "could_not")
    ]


def test_a_stand_in_needs_no_entry_and_no_line_in_the_published_table():
    people = [*map(athlete, "123"), athlete("X", stand_in=True)]
    played = championship(
        match(1, "1 X", "2 3", 200, 50),
        athletes=people,
        entries="entrant,athlete\n1,1\n2,2\n3,3",
        places="entrant,place\n1,1\n2,2\n3,2",
    )
    assert audit(calculate(played), "cup", DAY, notes=False).is_empty()
