"""The archive's tables. The expected figures are worked out from the two small cups below."""

import subprocess
import sys
from datetime import date
from pathlib import Path

import duckdb
import polars as pl
import pytest

from analytics import Archive, DominorankError, import_files
from analytics.analysis.tables.declared import COLUMNS, TABLES
from tests.building import bye, championship, match, store_with

PEOPLE = """athlete,name,federation,birth_date
    A,Ana,VEN,1990-01-02
    B,Beto,VEN,
    C,Carla O'Neil,DOM,
    D,Dani,DOM,"""

# A wins both (+50, +120), B and C win one each, and D none. The places are A, C, B, D.
SPRING = championship(
    match(1, "A B", "C D", 200, 150),
    match(2, "A C", "B D", 210, 80),
    id="spring",
    end="2024-04-01",
    athletes=PEOPLE,
    cards="round,athlete,card\n1,D,yellow",
)
# D stays away, and B now plays for DOM. Round 3 has no scores yet.
AUTUMN = championship(
    match(1, "P1", "P2", 100, 200),
    bye(2, "P1"),
    match(3, "P1", "P2"),
    id="autumn",
    end="2025-10-01",
    event={"modality": "pairs"},
    athletes="""athlete,name,federation,stand_in
        A,Ana María,VEN,false
        B,Beto,DOM,false
        C,Carla O'Neil,DOM,false
        X,Fantasma,DOM,true""",
    entries="entrant,athlete\nP1,A\nP1,B\nP2,C\nP2,X",
)


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    path = tmp_path_factory.mktemp("sql") / "store.duckdb"
    return store_with(store_with(path, SPRING), AUTUMN)


@pytest.fixture(scope="module")
def archive(store):
    return Archive(store, rules="idf")


def test_a_match_has_its_partner_and_counts_only_once_it_is_played(archive):
    query = "select nth, partner, won, effectiveness, result from matches where athlete = 'A'"
    assert archive.sql(query).rows() == [
        (1, "B", 1, 50, "won"),
        (2, "C", 1, 120, "won"),
        (3, "B", 0, -100, "lost"),
        (4, "B", 1, 100, "bye"),
    ]
    assert archive.sql("select count(*) from seats where result = 'pending'").item() == 4


def test_a_table_gives_just_the_columns_asked_for_in_their_order(archive):
    rows = archive.table("matches", "won", "athlete", "won").filter(athlete="A").rows()
    assert rows == [(1, "A"), (1, "A"), (0, "A"), (1, "A")]
    with pytest.raises(DominorankError, match=r"no column 'partnr'\. Did you mean 'partner'"):
        archive.table("matches", "athlete", "partnr")


def test_a_row_has_the_federation_of_its_time_and_the_latest_name(archive):
    rows = archive.table("appearances").filter(pl.col("athlete") <= "B")
    assert rows.select("year", "name", "federation").rows() == [
        (2024, "Ana María", "VEN"),
        (2024, "Beto", "VEN"),
        (2025, "Ana María", "VEN"),
        (2025, "Beto", "DOM"),
    ]


def test_head_to_head_has_a_row_a_match(archive):
    met = archive.table("opponents").filter(athlete="A", opponent="C")
    assert met.select("date", "won", "points_for", "points_against").rows() == [
        (date(2024, 4, 1), 1, 200, 150),
        (date(2025, 10, 1), 0, 100, 200),
    ]


@pytest.mark.parametrize("name", ["athletes", "appearances", "entries", "matches", "opponents"])
def test_a_stand_in_is_in_no_statistics(archive, name):
    assert set(archive.table(name)["athlete"]) == {"A", "B", "C", "D"}


def test_only_a_finished_event_has_placings_and_medals(archive):
    assert archive.sql("select athlete, place from placings").rows() == [
        ("A", 1),
        ("C", 2),
        ("B", 3),
        ("D", 4),
    ]
    assert archive.table("medals")["federation"].to_list() == ["VEN", "DOM", "VEN"]


def test_progress_is_the_table_after_each_round(archive):
    rows = archive.table("progress").filter(championship="spring", entrant="B")
    assert rows.select("round", "place", "effectiveness").rows() == [(1, 1, 50), (2, 3, -70)]


def test_each_list_of_the_history_lasts_until_the_next(archive):
    assert archive.sql("select date, until, name from ranking_history where place = 1").rows() == [
        (date(2024, 4, 1), date(2025, 10, 1), "Ana María"),
        (date(2025, 10, 1), None, "Ana María"),
    ]


def test_the_ranking_table_is_the_commands(archive):
    table = archive.table("ranking")
    assert table.equals(archive.ranking())
    assert table["athlete"].to_list() == ["A", "C", "B", "D"]


def test_balances_and_adjustments_are_tables_and_start_lists(run, tmp_path):
    Path("balances.csv").write_bytes(
        b"date,athlete,name,federation,points\n2020-01-01,A,Ana,VEN,50\n2020-01-01,B,Beto,DOM,40\n"
    )
    Path("adjustments.csv").write_bytes(
        b"date,athlete,points,reason\n2020-02-01,A,-20.5,Red card\n"
    )
    import_files(["balances.csv", "adjustments.csv"])
    archive = Archive()
    assert archive.sql("select name, points from balances").rows() == [("Ana", 50), ("Beto", 40)]
    assert archive.sql("select name, points from adjustments").rows() == [("Ana", -20.5)]
    assert archive.sql("select date, name, points from ranking_history where place = 1").rows() == [
        (date(2020, 1, 1), "Ana", 50),
        (date(2020, 2, 1), "Beto", 40),
    ]
    assert run("athletes", "withhold", "B").status == 0
    assert "withheld" in run("export-tables", "tables").err
    assert "reason" not in pl.read_parquet("tables/adjustments.parquet")
    assert pl.read_parquet("tables/athletes.parquet")["withheld"].to_list() == [False, True]


def test_other_classification_rules_are_called_a_what_if(run, store):
    Path("other.toml").write_bytes(b'[classification]\neffectiveness = "difference"\n')
    query = "select effectiveness from matches where athlete = 'A' and nth = 2"
    ran = run("sql", query, "--store", store, "--rules", "other.toml", "--format", "csv")
    assert ran.rows == [{"effectiveness": "130"}]
    assert "what-if" in ran.err
    Path("points.toml").write_bytes(b"[ranking]\nper_win = 3\n")
    assert "what-if" in run("sql", "from ranking", "--store", store, "--rules", "points.toml").err
    assert "what-if" not in run("sql", "from ranking", "--store", store, "--rules", "idf").err


def test_an_earlier_revision_has_its_own_tables(store):
    assert Archive(store, revision=1).sql("select count(*) from matches").item() == 8


def test_a_query_takes_values_and_frames(archive):
    mine = pl.DataFrame({"athlete": ["C"], "coach": ["Eva"]})
    query = "select coach from athletes join mine using (athlete) where name = $name"
    assert archive.sql(query, mine=mine, name="Carla O'Neil").rows() == [("Eva",)]


def test_results_have_types_that_a_chart_takes(archive):
    rows = archive.sql("select sum(won), 1.5, interval 2 day, name, name from matches group by all")
    assert rows.dtypes == [pl.Int64, pl.Float64, pl.String, pl.String, pl.String]


def test_duckdb_itself_reads_a_frame(archive):
    placings = archive.table("placings")
    assert duckdb.sql("from placings").pl().equals(placings)


@pytest.mark.parametrize(
    "query",
    [
        "delete from matches",
        "select 1; drop table matches",
        "with gone as (delete from matches returning *) from gone",
        "create table wide as pivot medals on medal",
        "copy matches to 'matches.csv'",
    ],
)
def test_a_query_that_writes_is_told_that_sql_is_read_only(archive, query, tmp_path):
    with pytest.raises(DominorankError, match="read-only"):
        archive.sql(query)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ("select wins from matches", '"wins" not found'),
        ("from matchs", 'Did you mean "matches"'),
        ("selec 1", "syntax error"),
        ("select if(i < 999999, i, error('late')) from range(1000000) t(i)", "late"),
        ("", "Give one query"),
    ],
)
def test_a_wrong_query_gets_a_message(run, store, query, said):
    ran = run("sql", query, "--store", store)
    assert (ran.status, ran.out) == (1, "")
    assert said in ran.err


def test_a_missing_store_is_not_taken_for_an_empty_answer(run):
    assert "Nothing is stored" in run("sql", "from matches").err


def test_example_points_are_called_so(run, store):
    assert "example" in run("sql", "from ranking", "--store", store).err
    assert run("sql", "from matches", "--store", store).err == ""


def test_the_tables_are_listed_without_a_store(run):
    rows = run("tables", "matches", "--format", "csv").rows
    assert {row["column"]: row["type"] for row in rows}["won"] == "integer"
    assert "Did you mean 'matches'" in run("tables", "match").err


def test_an_export_has_no_birth_date_or_sanction_unless_asked(run, store, tmp_path):
    assert run("export-tables", "open.duckdb", "--store", store).status == 0
    with duckdb.connect("open.duckdb") as database:
        columns = database.sql("select table_name, column_name from duckdb_columns()").fetchall()
        assert database.sql("select sum(won) from matches").fetchall() == [(7,)]
    assert {"birth_date", "sanction", "reason", "number"}.isdisjoint(name for _, name in columns)

    assert run("export-tables", "all", "--private", "--store", store).status == 0
    assert pl.read_parquet("all/birth_dates.parquet").rows() == [("A", date(1990, 1, 2))]
    assert pl.read_parquet("all/sanctions.parquet")["sanction"].to_list() == ["yellow"]
    assert sorted(file.name for file in tmp_path.iterdir()) == ["all", "open.duckdb"]


def test_a_full_disk_leaves_no_half_of_an_export(run, store, tmp_path, monkeypatch):
    def run_out(rows, file):
        file.touch()
        raise pl.exceptions.ComputeError("parquet: underlying IO error: No space left on device")

    monkeypatch.setattr(pl.DataFrame, "write_parquet", run_out)
    assert "(No space left on device)" in run("export-tables", "tables", "--store", store).err
    assert list(tmp_path.iterdir()) == []


def test_an_export_replaces_nothing(run, store):
    before = store.read_bytes()
    assert "exists already" in run("export-tables", store, "--store", store).err
    assert store.read_bytes() == before


@pytest.mark.slow
def test_no_command_starts_with_pyarrow(store):
    program = (
        "import sys; from analytics.cli.main import main; main(['--help']);"
        f" main(['ranking', '--store', {str(store)!r}]); sys.exit('pyarrow' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program], capture_output=True).returncode == 0


MANUAL = Path(__file__).parents[2] / "docs" / "sql.md"
GENERATED = "<!-- The rest is generated: python -m tests.archive.test_sql -->\n"


def manual():
    """The manual, with the reference that the declarations give."""
    lines = ["", "| Table | A row is | Columns |", "|---|---|---|"]
    for name, table in TABLES.items():
        own = (f"{c} ({table.meanings[c]})" if c in table.meanings else c for c in table.schema)
        lines.append(f"| `{name}` | {table.rows} | {', '.join(own)} |")
    lines += ["", "## Columns", "", "| Column | Type | Meaning |", "|---|---|---|"]
    lines += [f"| `{name}` | {kind} | {meaning} |" for name, (kind, meaning) in COLUMNS.items()]
    written = MANUAL.read_text(encoding="utf-8").partition(GENERATED)[0]
    return written + GENERATED + "\n".join(lines) + "\n"


def test_the_manual_has_the_declared_tables_and_columns():
    assert MANUAL.read_text(encoding="utf-8") == manual()
    assert {column for table in TABLES.values() for column in table.schema} == COLUMNS.keys()


def test_the_manuals_python_runs(store, monkeypatch, tmp_path):
    monkeypatch.setenv("DOMINORANK_STORE", str(store))
    exec(MANUAL.read_text(encoding="utf-8").split("```python")[1].split("```")[0])
    assert (tmp_path / "tables.duckdb").exists()


if __name__ == "__main__":
    MANUAL.write_text(manual(), encoding="utf-8")


def test_an_unknown_table_comes_with_the_way_to_pass_a_frame(archive):
    with pytest.raises(DominorankError, match=r"archive\.sql\(query, my_frame=my_frame\)"):
        archive.sql("from my_frame")
