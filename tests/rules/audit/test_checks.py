import json

from analytics.rules.audit.checks import audit
from analytics.rules.played_under import recording
from tests.building import calculate, championship, match, rulebook
from tests.rules.audit.auditing import DAY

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
