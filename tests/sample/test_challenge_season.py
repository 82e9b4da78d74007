from pathlib import Path

from analytics.archive.series import Series
from analytics.importing.importer import import_files
from analytics.sample.challenge_season import write
from analytics.shipped import shipped

SAMPLE = shipped("data") / "challenge"


def contents(folder):
    return {p.relative_to(folder): p.read_text(encoding="utf-8") for p in folder.rglob("*.csv")}


def test_the_shipped_season_is_what_the_generator_writes():
    write(Path("again"))
    assert contents(Path("again")) == contents(SAMPLE)


def test_the_shipped_season_is_labelled_as_invented_and_passes_the_audit():
    import_files(SAMPLE)
    series = Series()
    assert series.weeks().select("invented", "finished").unique().rows() == [(True, True)]
    assert series.audit().is_empty()
    assert series.gifts().height == 1
