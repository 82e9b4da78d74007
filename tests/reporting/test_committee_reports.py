import json
import re
from pathlib import Path

import pytest

import analytics
from analytics import Archive
from analytics.reporting import AuditReport, SanctionsReport
from analytics.reporting.exhibits import to_json
from analytics.rules.audit.codes import CODES
from tests.building import championship, match, store_with

ROOT = Path(analytics.__file__).parent.parent
# An id, a name and a competition number. Only the first two numbers lead to nobody.
PEOPLE = [
    ("A1", "Irene Muñoz", "30"),
    ("A2", "Ana Pérez", "9"),
    ("A3", "Аслан Тарба", None),
    ("VEN-004", "Noa Martis", "4"),
    ("A5", "Luis Ortega", "ortega"),
]


def cup(numbered=True, **more):
    athletes = [
        {"athlete": id, "name": name, "federation": "VEN", "number": number if numbered else None}
        for id, name, number in PEOPLE
    ]
    return championship(
        match(1, "A1 A2", "A3 VEN-004", 200, 100), athletes=athletes, level="regional", **more
    )


SANCTIONS = {
    "cards": "round,athlete,card\n,A1,yellow\n1,A2,black\n1,A3,red\n1,VEN-004,yellow\n,A5,yellow",
    "suspensions": "athlete,start,end\nA2,2025-06-01,2026-06-01",
}


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    later = cup(numbered=False, id="later", end="2025-09-01")
    return Archive(
        store_with(tmp_path_factory.mktemp("reports") / "store.duckdb", cup(**SANCTIONS), later)
    )


@pytest.mark.parametrize("held", ["cup", "later"])
def test_the_sanctions_page_has_the_totals_and_no_name_id_or_link(archive, held):
    report = SanctionsReport(archive, held, lang="es")
    parts = (report.title, report.key_figures, report.counts, report.suspensions, report.method)
    page = json.dumps([to_json(part()) for part in parts], ensure_ascii=False).casefold()
    telling = [word.casefold() for id, name, _ in PEOPLE for word in (id, *name.split()[1:])]
    assert not [word for word in telling if re.search(rf'"{word}"', page)]
    assert not any(column.link for column in report.counts().columns)
    assert [figure.value for figure in report.key_figures().figures] == ["3", "1", "1", "1"]


def test_only_numbers_that_lead_to_nobody_are_listed_and_in_their_own_order(archive):
    report = SanctionsReport(archive, "cup")
    assert (report.counts().values["number"], report.counts().values["count"]) == (
        ["9", "30"],
        [3, 1],
    )
    assert report.counts().note.endswith(": 3.")
    assert report.suspensions().values["number"] == ["9"]
    assert archive.sanctions(public=True, championship="cup")["athlete"].count() == 0


def test_a_championship_without_numbers_gives_only_counts(archive):
    report = SanctionsReport(archive, "later")
    assert (report.counts().height, report.suspensions().height) == (0, 0)
    assert report.counts().empty.endswith(": 5.")
    assert archive.sanctions(public=True)["number"].count() == 0
    assert archive.sanctions(as_of="2025-07-01", public=True)["number"].count() == 2
    assert archive.sanctions(as_of="2001-01-01", public=True).is_empty()


def test_the_audit_report_groups_findings_by_severity(archive):
    report = AuditReport(archive, "cup")
    assert report.verdict().tone == "warning"
    *_, blocking = report.findings("blocking").exhibits
    assert blocking.values["code"] == ["red_card_without_forfeit"]
    assert report.audited_events().values["findings"] == [archive.audit("cup").height]


def test_the_audit_page_lists_the_checks_that_could_not_run_first(archive):
    checks = AuditReport(archive, "cup").checks().values
    assert checks["status"][0] == "could_not"
    assert "Athletes with a birth date: 0 of 4." in checks["reason"]
    assert sum(checks["findings"]) == archive.audit("cup").height


def test_only_the_sanctions_notebook_enters_a_release():
    def release(name):
        notebook = json.loads((ROOT / "notebooks" / f"{name}.ipynb").read_text(encoding="utf-8"))
        return notebook["metadata"]["dominorank"]["release"]

    assert (release("sanctions"), release("audit")) == ("idf", None)


def test_the_manual_lists_every_finding_with_its_severity_and_article():
    manual = (ROOT / "docs" / "committee.md").read_text(encoding="utf-8")
    listed = {}
    for heading, severity in (
        ("Blocking findings", "blocking"),
        ("Warnings", "warning"),
        ("Notes", "note"),
    ):
        section = manual.split(f"\n### {heading}\n")[1].split("\n#")[0]
        for article, codes in re.findall(r"^- Art\. (\d+): (.+)", section, re.M):
            listed |= dict.fromkeys(re.findall(r"`(\w+)`", codes), (severity, article))
    assert listed == {name: (code.severity, code.article) for name, code in CODES.items()}
