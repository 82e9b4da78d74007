import json
import re
from pathlib import Path

import pytest

import analytics
from analytics import Archive
from analytics.language.catalogue import languages, read_phrases
from analytics.reporting.exhibits import to_json
from analytics.reporting.reports.audit import AuditReport
from analytics.reporting.reports.sanctions import SanctionsReport
from analytics.rules.audit.finding import CODES
from tests.building import championship, match, store_with

ROOT = Path(analytics.__file__).parent.parent
NAMES = {"1": "Irene Muñoz", "aperez": "Ana Pérez", "3": "Аслан Тарба", "z4": "Noa Martis"}


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    cup = championship(
        match(1, "1 aperez", "3 z4", 200, 100),
        athletes=[{"athlete": id, "name": name, "federation": "VEN"} for id, name in NAMES.items()],
        cards="round,athlete,card\n1,aperez,black\n1,3,red\n1,z4,yellow",
        suspensions="athlete,start,end\naperez,2025-06-01,2026-06-01",
        level="regional",
    )
    return Archive(store_with(tmp_path_factory.mktemp("reports") / "store.duckdb", cup))


def test_the_sanctions_page_has_no_name_and_no_link(archive):
    report = SanctionsReport(archive, lang="es")
    parts = (report.title, report.key_figures, report.counts, report.suspensions, report.method)
    page = json.dumps([to_json(part()) for part in parts], ensure_ascii=False)
    assert not [word for name in NAMES.values() for word in name.split() if word in page]
    assert "perez" not in page
    assert not any(column.link for column in report.counts().columns)
    assert [figure.value for figure in report.key_figures().figures] == ["1", "1", "1", "1"]


def test_an_id_that_spells_a_name_is_withheld_and_listed_last(archive):
    assert SanctionsReport(archive).counts().values["athlete"] == ["3", "z4", None]
    assert "aperez" in archive.sanctions()["athlete"]


def test_the_audit_report_groups_findings_by_severity(archive):
    report = AuditReport(archive)
    assert report.verdict().tone == "warning"
    *_, blocking = report.findings("blocking").exhibits
    assert blocking.values["code"] == ["red_card_without_forfeit"]
    assert report.audited_events().values["findings"] == [archive.audit("cup").height]


def test_only_the_sanctions_notebook_enters_a_release():
    def release(name):
        notebook = json.loads((ROOT / "notebooks" / f"{name}.ipynb").read_text(encoding="utf-8"))
        return notebook["metadata"]["dominorank"]["release"]

    assert (release("sanctions"), release("audit")) == ("idf", None)


@pytest.mark.parametrize("lang", languages())
def test_every_finding_has_its_own_words_and_cure(lang):
    worded = {
        tuple(key.split(".")[1:3]) for key in read_phrases(lang) if key.startswith("finding.")
    }
    assert worded == {(code, part) for code in CODES for part in ("what", "cure")}


def test_the_manual_lists_every_finding_with_its_severity_and_article():
    manual = (ROOT / "docs" / "committee.md").read_text(encoding="utf-8")
    listed = re.findall(r"^\| `(\w+)` \| (blocking|warning|note) \| (\d+) \|", manual, re.M)
    assert {code: (severity, article) for code, severity, article in listed} == CODES
