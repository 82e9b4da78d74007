"""A small federation's site, published once by the shipped notebooks, and read in a browser."""

import re

import polars as pl
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from pypdf import PdfReader

from analytics import import_files, merge_athletes, publish_release, verify, withhold_athlete
from analytics.publish.withholding import Withholding
from analytics.store.store import Store
from tests.building import championship, match, store_with
from tests.publish.browsing import DESK, PHONE, broken_links, chromium, watched_page
from tests.publish.publishing import OWN_POINTS, contents, without_notebooks

pytestmark = pytest.mark.slow

PEOPLE = {
    "A": ("Ana Muñoz", "CAN"),
    "B": ("Beto Cano", "VEN"),
    "C": ("Юрий Михайлов", "RUS"),
    "D": ("Dora Đorđević <b>Gil</b>", "VEN"),
    "zq77": ("Zenobia Quillfeather", "CAN"),
    "OLD": ("Anita Muñoz", "CAN"),
}
CROWD = {f"{n:03}": (f"Extra {n}", "CUB") for n in range(1, 91)}


def athletes(*ids, **moved):
    known = PEOPLE | CROWD
    return [
        {"athlete": id, "name": known[id][0], "federation": moved.get(id, known[id][1])}
        | {"birth_date": "1971-02-03"}
        for id in ids
    ]


def pairs_2023(first, second):
    """Beto played it for Colombia, and Ana under another id."""
    return championship(
        match(1, first, second, 200, 120),
        id="cup-2023",
        end="2023-06-01",
        event={"modality": "pairs"},
        athletes=athletes("OLD", "B", "C", "zq77", B="COL"),
        entries="entrant,athlete\nP1,OLD\nP1,B\nYuri/Zenobia,C\nYuri/Zenobia,zq77",
    )


def individual_2024():
    """Ana and Beto lead after round 1. Ana wins all three, and so the event."""
    crowd = "".join(f"\nplaces,{id},{int(id)}" for id in CROWD)
    return championship(
        match(1, "A B", "C D", 200, 100),
        match(2, "A C", "B D", 200, 150),
        match(3, "A D", "B C", 200, 190),
        id="cup-2024",
        end="2024-06-01",
        events=[
            {"event": "main", "modality": "individual", "order": 1},
            {"event": "places", "modality": "individual", "order": 2},
            {"event": "teams", "modality": "teams", "order": 3},
        ],
        athletes=athletes("A", "B", "C", "D", "zq77", *CROWD),
        entries="event,entrant,athlete,team\nteams,A,A,Lions\nteams,B,B,Lions\n"
        "teams,C,C,Quillfeather Club\nteams,zq77,zq77,Quillfeather Club",
        places=f"event,entrant,place\nteams,Lions,1\nteams,Quillfeather Club,2{crowd}",
    )


def unfinished(id, end):
    return championship(
        match(1, "A B", "C D", 200, 0),
        id=id,
        end=end,
        event={"rounds": 2},
        athletes=athletes("A", "B", "C", "D"),
    )


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Only the last release, which is of an early date, runs its notebooks and the site's."""
    home = tmp_path_factory.mktemp("federation")
    (home / "rules.toml").write_text(OWN_POINTS + "window_months = 36", encoding="utf-8")
    store = home / "store.duckdb"
    given = {"store": store, "rules": home / "rules.toml", "out": home / "site", "notebooks": None}
    given |= {"day": "2026-01-05", "override": "The board agreed."}
    store_with(store, pairs_2023("Yuri/Zenobia", "P1"), individual_2024())
    store_with(store, unfinished("begun", "2022-05-01"), unfinished("secret", "2022-06-01"))
    merge_athletes("A", "OLD", store=store, reason="One person")
    with pytest.MonkeyPatch.context() as patch:
        without_notebooks(patch)
        publish_release("cup-2023", **given)
        store_with(store, pairs_2023("P1", "Yuri/Zenobia"))
        publish_release("begun", **given)
        publish_release(ranking="2025-12-31", lang="es", **given)
    withhold_athlete("zq77", store=store, reason="By a court order")
    (home / "rules.toml").write_text(OWN_POINTS + "window_months = 35", encoding="utf-8")
    publish_release("cup-2023", **given)
    return home / "site"


@pytest.fixture(scope="module")
def browser():
    with chromium() as started:
        yield started


@pytest.fixture(params=[PHONE, DESK], ids=["phone", "desk"])
def page(browser, request):
    with watched_page(browser, request.param) as opened:
        yield opened


@pytest.fixture
def phone(browser):
    with watched_page(browser, PHONE) as opened:
        yield opened


def text(file):
    return file.read_text(encoding="utf-8")


def data(file):
    rows = pl.read_csv(file.with_name(f"{file.name}.csv"), infer_schema=False)
    assert pl.read_json(file.with_name(f"{file.name}.json")).columns == rows.columns
    return rows


def test_every_language_has_the_same_addresses_and_no_link_is_broken(site):
    fixed = "index ranking/index championships/cup-2024/index athletes/a federations/can"
    assert {f"{page}.html" for page in fixed.split()} <= contents(site / "en").keys()
    assert contents(site / "en").keys() == contents(site / "es").keys()
    assert broken_links(site) == []
    assert [verdict.faults for verdict in verify(site, site.parent / "store.duckdb")] == [()] * 5


def test_the_link_check_finds_each_kind_of_fault(tmp_path):
    body = '<a href="gone.html"></a> <a href="#nowhere"></a> <img src="https://example.org/x.png">'
    (tmp_path / "index.html").write_text(body, encoding="utf-8")
    (tmp_path / "orphan.html").touch()
    faults = "\n".join(broken_links(tmp_path))
    assert all(sign in faults for sign in ("gone.html", "#nowhere", "example.org", "orphan"))


def test_an_unfinished_championship_is_shown_only_once_it_has_been_published(site):
    shown = data(site / "en" / "championships" / "championships")["championship"]
    assert shown.to_list() == ["cup-2024", "cup-2023", "begun"]
    assert "provisional" in text(site / "en" / "championships" / "begun" / "index.html")


def test_the_front_page_leads_with_the_latest_date_and_every_list_is_kept(site):
    for front in (site / "index.html", site / "en" / "index.html"):
        assert re.search("<h2.*", text(front))[0].endswith("Ranking of 31 December 2025</a></h2>")
        assert "Rules: original edition." in text(front)
        assert "Movement is measured from the ranking as it stood on 1 June 2023." in text(front)
    # Ana won three events, each worth 100 and the bonus of 10.
    assert data(site / "en" / "ranking" / "list").select("name", "points").row(0) == (
        "Ana Muñoz",
        "330",
    )
    earlier = data(site / "en" / "ranking" / "2023-06-01" / "open.list")
    assert earlier.select("place", "athlete", "points").rows()[:2] == [
        ("1", "A", "110"),
        ("1", "B", "110"),
    ]


def test_a_list_keeps_its_published_movement_after_an_earlier_one_is_corrected(site):
    # Yuri led the list of 2023 when the year 2025 was released, and Ana only since its correction.
    listed = data(site / "en" / "ranking" / "list").filter(pl.col("athlete").is_in(["A", "C"]))
    assert dict(listed.select("athlete", "previous_place").rows()) == {"A": "3", "C": "1"}
    assert "moved" in data(site / "en" / "ranking" / "2023-06-01" / "open.list")


def test_the_final_table_says_which_tie_break_put_an_entrant_below_the_one_above(site):
    # Beto, Yuri and Dora won one game each, with an effectiveness of 40, -60 and -140.
    table = data(site / "en" / "championships" / "cup-2024" / "main" / "table")
    assert table.select("entrant", "tie_break", "margin").rows()[1:] == [
        ("B", None, None),
        ("C", "effectiveness", "100"),
        ("D", "effectiveness", "80"),
    ]


def test_a_site_says_which_releases_and_points_are_out_of_date(tmp_path):
    store = store_with(tmp_path / "store.duckdb", pairs_2023("P1", "Yuri/Zenobia"))
    store_with(store, individual_2024())
    given = {"store": store, "out": tmp_path / "site", "day": "2026-01-05"}
    with pytest.MonkeyPatch.context() as patch:
        without_notebooks(patch)
        publish_release(ranking="2024-12-31", **given)
    merge_athletes("A", "OLD", store=store, reason="One person")
    warnings = publish_release("cup-2023", **given).warnings
    assert [one for one in warnings if "since release 1 (Ranking of 31 December 2024)" in one]
    pages = tmp_path / "site" / "en"
    assert "Release 1 is out of date" in text(pages / "releases" / "1.html")
    assert not (pages / "releases" / "2.html").exists()
    assert "rules have changed since" in text(pages / "index.html")
    assert "merged later: Ana Muñoz." in text(pages / "ranking" / "index.html")
    assert "do not add up" in text(pages / "athletes" / "a.html")
    assert "do not add up" not in text(pages / "athletes" / "b.html")
    # The list stays as it was published, but everywhere else she is one person.
    assert data(pages / "ranking" / "list")["athlete"].to_list().count("A") == 2
    for once in ("athletes/athletes", "federations/can.athletes", "qualification/list"):
        assert data(pages / once)["athlete"].to_list().count("A") == 1
    assert text(pages / "athletes" / "a.html").count("Ranking · Open") == 1


@pytest.mark.parametrize("mistaken", ["zq78", "E"], ids=["an id of its own", "another's id"])
def test_a_withheld_name_is_hidden_under_an_id_that_was_corrected(tmp_path, monkeypatch, mistaken):
    def cup(id, end, names):
        listed = [
            {"athlete": one, "name": name, "federation": "CAN"} for one, name in names.items()
        ]
        places = [{"entrant": one, "place": place} for place, one in enumerate(names, 1)]
        return championship(id=id, end=end, athletes=listed, places=places)

    without_notebooks(monkeypatch)
    her, store = "Zenobia Quillfeather", tmp_path / "store.duckdb"
    given = {"store": store, "out": tmp_path / "site", "day": "2026-01-05"}
    store_with(store, cup("first", "2024-06-01", {"zq77": her, "A": "Ana Muñoz", "E": "Eva Paz"}))
    store_with(store, cup("second", "2025-06-01", {mistaken: her, "A": "Ana Muñoz"}))
    publish_release("second", **given)
    store_with(store, cup("second", "2025-06-01", {"zq77": her, "A": "Ana Muñoz"}))
    withhold_athlete("zq77", store=store)
    shown = publish_release("second", **given).folder
    assert "Name withheld" in text(shown / "about-correction.html")
    assert [n for n, held in contents(shown).items() if re.search(rb"Zenobia|zq7\d", held)] == []
    assert "Eva Paz" in text(shown / "figures.json")
    assert [fault for one in verify(tmp_path / "site", store) for fault in one.faults] == []


def test_someone_whose_results_were_withdrawn_can_be_withheld_from_the_old_lists(tmp_path):
    store = store_with(tmp_path / "store.duckdb", pairs_2023("P1", "Yuri/Zenobia"))
    given = {"store": store, "out": tmp_path / "site", "day": "2026-01-05"}
    with pytest.MonkeyPatch.context() as patch:
        without_notebooks(patch)
        publish_release(ranking="2023-12-31", **given)
    store_with(store, unfinished("cup-2023", "2023-06-01"))
    withhold_athlete("zq77", store=store)
    publish_release("cup-2023", **given)
    since = {n: held for n, held in contents(tmp_path / "site").items() if "releases/1/" not in n}
    assert [name for name, held in since.items() if re.search(rb"Zenobia|zq77", held)] == []
    assert "Name withheld" in data(tmp_path / "site" / "en" / "ranking" / "list")["name"]


@pytest.mark.parametrize(
    ("name", "team", "tells"),
    [
        ("Xiomara Zuloaga", "Los Zuloagas", True),
        ("Xiomara Zuloaga", "TeamZuloaga", True),
        ("Γιώργος Παπαδόπουλος", "Equipo Papadopoulos", True),
        ("Юрий Михайлов", "Club Mikhailov", True),
        ("Ana Gil", "Los Gil", True),
        ("Marta Soler", "Sol del Mar", False),
        ("Ana Gil", "Águilas de La Habana", False),
    ],
)
def test_a_team_gives_away_a_name_inside_a_word_or_in_another_alphabet(tmp_path, name, team, tells):
    listed = [{"athlete": "7", "name": name, "federation": "VEN"}]
    cup = championship(athletes=listed, places="entrant,place\n7,1")
    store = store_with(tmp_path / "store.duckdb", cup)
    withhold_athlete("7", store=store)
    assert Withholding(Store(store), 2, 2).is_named_in(team) == tells


def test_a_later_championship_or_a_withheld_name_puts_no_release_out_of_date(tmp_path, monkeypatch):
    without_notebooks(monkeypatch)
    store = store_with(tmp_path / "store.duckdb", individual_2024())
    given = {"store": store, "out": tmp_path / "site", "day": "2026-01-05"}
    publish_release("cup-2024", **given)
    store_with(store, unfinished("later", "2025-05-01"))
    withhold_athlete("zq77", store=store)
    warnings = publish_release(ranking="2025-12-31", **given).warnings
    assert [one for one in warnings if "since release" in one] == []


def test_a_merged_athletes_data_stay_at_the_old_address_too(site):
    old, new = (data(site / "en" / "athletes" / f"{id}.matches") for id in ("old", "a"))
    assert old.equals(new)


def test_a_column_has_its_type_though_some_pages_leave_it_empty(site):
    # Nobody has moved after the first round.
    meanings = data(site / "en" / "data" / "dictionary")
    assert set(meanings.filter(column="moved")["type"]) == {"integer"}


def test_an_athletes_page_has_their_matches_peak_team_and_expiring_points(site):
    matches = data(site / "en" / "athletes" / "b.matches").filter(championship="cup-2024")
    assert matches.select("round", "partner", "opponent_ids", "result", "effectiveness").rows() == [
        ("3", "C", "A; D", "lost", "-10"),
        ("2", "D", "A; C", "lost", "-50"),
        ("1", "A", "C; D", "won", "100"),
    ]
    page = text(site / "en" / "athletes" / "b.html")
    assert "<dt>Peak</dt><dd>1</dd>" in page
    assert "<small>Lions</small>" in page
    assert re.search(r'about to expire.*"2026-05-01".*?−110', page, re.DOTALL)


def test_a_federation_keeps_the_medals_of_an_athlete_who_left_and_says_so(site):
    assert data(site / "en" / "federations" / "col.medals")["place"].to_list() == ["1"]
    for code in ("col", "ven"):
        assert "Colombia → Venezuela" in text(site / "en" / "federations" / f"{code}.html")
    assert "transfers" not in text(site / "en" / "federations" / "rus.html")


def test_every_column_of_every_data_file_is_documented(site):
    meanings = data(site / "en" / "data" / "dictionary")
    for file in (site / "en").rglob("*.csv"):
        name = file.relative_to(site / "en").as_posix().removesuffix(".csv")
        [own] = [
            rows
            for (table,), rows in meanings.group_by("table")
            if re.fullmatch(re.sub("[A-Z]+", "[^/]+", re.escape(table)), name)
        ] or [None]
        if name != "data/dictionary":
            assert set(pl.read_csv(file, infer_schema=False).columns) <= set(own["column"]), name


def test_nothing_published_since_names_a_withheld_athlete_or_gives_a_birth_date(site):
    since = {n: held for n, held in contents(site).items() if not re.match("releases/[123]/", n)}
    [bulletin] = (site / "releases" / "4").glob("*.pdf")
    since["bulletin"] = "".join(page.extract_text() for page in PdfReader(bulletin).pages).encode()
    telling = re.compile(rb"zenobia|quillfeather|zq77|1971-02-03|Feb 1971|<b>Gil", re.IGNORECASE)
    pages = {n: held for n, held in since.items() if not n.endswith((".json", ".csv"))}
    assert [name for name, held in pages.items() if telling.search(name.encode() + held)] == []
    assert [
        name for name, held in since.items() if re.search(rb"(?i)zenobia|quill|zq77", held)
    ] == []
    # Second twice: 60 and the bonus of 10 each time.
    for lang, name in (("en", "Name withheld"), ("es", "Nombre reservado")):
        listed = data(site / lang / "ranking" / "list").filter(name=name)
        assert listed.select("place", "points").rows() == [("4", "140")]
    teams = data(site / "en" / "championships" / "cup-2024" / "teams" / "table")
    assert teams["name"][1].startswith("Name withheld (")
    assert "court order" not in text(site / "releases" / "4" / "about-correction.html")
    assert "Zenobia" in text(site / "releases" / "3" / "figures.json")


def test_a_federation_with_only_balances_or_only_a_first_round_has_a_site(tmp_path):
    balances = "date,athlete,name,federation,points\n2025-01-01,A,Ana Muñoz,CAN,50"
    (tmp_path / "balances.csv").write_text(balances, encoding="utf-8")
    import_files(tmp_path / "balances.csv", store="kept.duckdb")
    publish_release(ranking="2025-12-31", store="kept.duckdb", out="kept")
    assert "Balance" in text(tmp_path / "kept" / "en" / "athletes" / "a.html")
    begun = store_with(tmp_path / "new.duckdb", unfinished("begun", "2022-05-01"))
    publish_release("begun", store=begun, out="new")
    assert "Nobody is ranked yet" in text(tmp_path / "new" / "index.html")
    assert broken_links(tmp_path / "kept") + broken_links(tmp_path / "new") == []


@pytest.mark.browser
def test_a_reader_goes_from_the_front_page_to_an_athlete_and_a_table_after_a_round(site, page):
    page.goto((site / "index.html").as_uri())
    page.get_by_role("link", name="Ana Muñoz").first.click()
    expect(page.locator("h1")).to_have_text("Ana Muñoz")
    page.get_by_label("Head to head with…").select_option(label="Beto Cano (2)")
    expect(page.locator("select ~ [role=status]")).to_have_text("Won 2")
    page.get_by_role("link", name="Championships", exact=True).click()
    page.get_by_role("link", name="cup-2024").first.click()
    page.get_by_role("link", name="Individual · Open (main)").first.click()
    page.get_by_role("link", name="Round 1").click()
    rows = page.locator("table").first.locator("tbody tr")
    expect(rows.locator("td:first-child")).to_have_text(["1", "1", "3", "3"])
    expect(rows.nth(1)).to_contain_text("Beto Cano")
    page.get_by_role("link", name="Español").click()
    assert page.url.endswith("/es/championships/cup-2024/main/round-1.html")


@pytest.mark.browser
def test_every_kind_of_page_fits_and_has_no_serious_accessibility_fault(site, page):
    kinds = """index en/ranking/index en/championships/index en/championships/cup-2024/index
        en/championships/cup-2024/teams/index es/championships/cup-2024/main/round-2
        en/athletes/index es/athletes/a en/federations/index en/federations/ven en/records/index
        en/qualification/index en/rules/index en/releases/index en/releases/1 en/data/index
        releases/4/index releases/4/classification/main"""
    faults = []
    for kind in kinds.split():
        page.goto((site / f"{kind}.html").as_uri())
        if kind == "index":
            page.get_by_role("searchbox").first.fill("a")
            expect(page.locator(".finder a").first).to_be_visible()
        found = Axe().run(
            page, options={"resultTypes": ["violations"], "iframes": False, "preload": False}
        )
        serious = (
            v for v in found.response["violations"] if v["impact"] in ("serious", "critical")
        )
        faults += [(kind, one["id"], one["nodes"][0]["html"]) for one in serious]
        if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            faults.append((kind, "wider than the screen"))
    assert not faults, faults


@pytest.mark.browser
def test_the_search_finds_names_whatever_the_accents_order_or_alphabet(site, phone):
    phone.goto((site / "en" / "index.html").as_uri())
    box = phone.locator(".finder input")
    assert box.bounding_box()["y"] < phone.locator(".owner").bounding_box()["y"]
    yuri = ["athletes/c.html"]
    for typed, found in {
        "MUNOZ, ana": ["athletes/a.html"],
        **dict.fromkeys(("yuri mikhailov", "Mijailov, Iurii", "михайлов"), yuri),
        "djordjevic": ["athletes/d.html"],
        "Бето": ["athletes/b.html"],
        "CAN": ["federations/can.html", "athletes/a.html"],
        "canadá": ["federations/can.html", "athletes/a.html"],
        "rusia mikhailov": yuri,
        "zzz": [],
        "2023 cup": ["championships/cup-2023/index.html"],
        "Zenobia": [],
    }.items():
        box.fill(typed)
        expect(phone.locator(".finder a")).to_have_count(len(found))
        assert [a.get_attribute("href") for a in phone.locator(".finder a").all()] == found, typed
    box.fill("dora")
    box.press("Enter")
    expect(phone.locator("h1")).to_have_text("Dora Đorđević <b>Gil</b>")


@pytest.mark.browser
def test_a_table_keeps_its_filter_after_back_and_a_link_leads_to_the_own_row(site, phone):
    phone.goto((site / "en" / "ranking" / "index.html").as_uri())
    rows = phone.locator("tbody tr:visible")
    expect(rows).to_have_count(50)
    phone.get_by_label("Search this table").fill("CAN")
    expect(rows).to_have_count(2)
    rows.get_by_role("link", name="Ana Muñoz").click()
    phone.go_back()
    expect(phone.get_by_label("Search this table")).to_have_value("CAN")
    expect(rows).to_have_count(2)
    phone.goto((site / "en" / "athletes" / "090.html").as_uri())
    phone.locator("tbody").get_by_role("link", name="cup-2024").click()
    expect(phone.locator("tr:has(:target)")).to_contain_text("Extra 90")
    expect(phone.locator("tr:has(:target)")).to_be_in_viewport()


@pytest.mark.browser
def test_a_phone_shows_the_note_on_tie_breaks_only_with_their_column(site, phone):
    phone.goto((site / "en" / "championships" / "cup-2024" / "main" / "index.html").as_uri())
    figure = phone.locator("figure.table").first
    expect(figure.get_by_text("A tie-break and its margin")).to_be_hidden()
    figure.get_by_label("All columns").check()
    expect(figure.get_by_text("A tie-break and its margin")).to_be_visible()


@pytest.mark.browser
def test_a_phone_explains_short_labels_and_keeps_names_beside_all_columns(site, phone):
    phone.goto((site / "es" / "championships" / "cup-2024" / "main" / "index.html").as_uri())
    phone.set_viewport_size({"width": 280, "height": 600})
    figure = phone.locator("figure.table").first
    figure.get_by_label("Todas las columnas").check()
    expect(figure.locator(".key")).to_contain_text("PF Puntos a favor", use_inner_text=True)
    expect(figure.locator(".scroll")).not_to_have_class(re.compile("fits"))
    figure.locator(".scroll").evaluate("box => box.scrollLeft = 999")
    assert figure.get_by_role("link", name="Ana Muñoz").bounding_box()["x"] >= 0


@pytest.mark.browser
def test_an_old_address_and_a_superseded_release_lead_on(site, page):
    page.goto((site / "en" / "athletes" / "old.html").as_uri(), wait_until="commit")
    page.wait_for_url("**/en/athletes/a.html")
    page.get_by_role("link", name="Releases").click()
    page.locator(".cards li", has_text="Release 1 ").get_by_role("link").click()
    expect(page.frame_locator("iframe").locator(".status")).to_have_text("Final")
    page.get_by_role("link", name="Its figures have been corrected. Read release 4").click()
    expect(page.locator(".status")).to_have_text("Corrected")
