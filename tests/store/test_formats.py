from contextlib import closing
from pathlib import Path

import duckdb
import pytest

from analytics import Archive
from analytics.store.schema import FORMAT_VERSION
from tests.building import championship, store_with

FORMATS = Path(__file__).parent / "formats"


def columns(store):
    query = "SELECT table_name, column_name, data_type FROM duckdb_columns() WHERE NOT internal"
    with closing(duckdb.connect(store, read_only=True)) as connection:
        return set(connection.execute(query).fetchall())


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION))
def test_a_store_of_every_earlier_format_opens_whole_and_has_todays_tables(version, tmp_path):
    """It holds a cup played on plain difference, a black card added later, and a merge."""
    store = tmp_path / "old.duckdb"
    with closing(duckdb.connect(store)) as connection:
        connection.execute((FORMATS / f"{version}.sql").read_text(encoding="utf-8"))
    first, latest = Archive(store, revision=1), Archive(store)
    assert first.standings("cup", "main")["entrant"].to_list() == ["2", "1", "4", "3"]
    assert latest.standings("cup", "main")["entrant"].to_list() == ["1", "4", "3", "2"]
    assert latest.ranking().select("name", "events").row(0) == ("Irene Muñoz", 2)
    assert latest.history()["reason"][1] == "A card was left out"
    assert columns(store) == columns(store_with(tmp_path / "new.duckdb", championship()))
