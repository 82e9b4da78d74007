import polars as pl
import pytest

from analytics.errors import DominorankError
from analytics.reporting import ImpactReport, exhibits
from analytics.reporting.outline import walk
from tests.analysis.impact.histories import (
    DIFFERENCE,
    LAST_DAY,
    archive,
    close_event,
    placed,
    proposal,
    seasons,
)
from tests.building import championship, match
from tests.reporting.showing import published, text


def report(settings, *championships, lang="en", **ranking):
    return ImpactReport(
        archive(*championships, **ranking), [proposal(settings)], lang=lang, as_of=LAST_DAY
    )


def sentences(made):
    [bullets] = (one for one in made.summary().exhibits if one.kind == "bullets")
    return [item.text for item in bullets.items]


def test_the_summary_says_what_changes_for_whom():
    assert sentences(report("[ranking]\nparticipation_bonus = 20", *seasons())) == [
        "First place in the ranking would go to Athlete C instead of Athlete A.",
        "The top ten would be the same people, in another order.",
        "No champion, medal or place in an event would change: only the ranking is affected.",
        "Of 7 athletes in the ranking, 1 would move up, 1 would move down and 5 would stay where"
        " they are. A typical move is one place, and the largest is 1.",
    ]


def test_the_summary_counts_new_champions_in_spanish_too():
    assert (
        "Cambiarían medallas en la única prueba recalculada. Una prueba tendría otro campeón."
    ) in sentences(report(DIFFERENCE, close_event(), lang="es"))


def test_a_title_is_said_to_change_hands_only_if_the_pairings_stand():
    said = " ".join(sentences(report(DIFFERENCE, close_event())))
    assert "the title would go to Athlete E; Athlete F instead of Athlete A; Athlete B" in said

    # By difference E and F lead after round 1, so round 2 would have been paired otherwise.
    first = (match(1, "A B", "C D", 200, 140), match(1, "E F", "G H", 260, 150))
    second = (match(2, "A B", "G H", 200, 100), match(2, "E F", "C D", 200, 100))
    said = " ".join(sentences(report(DIFFERENCE, championship(*first, *second))))
    assert "the pairings could have differed from round 2" in said
    assert "title would" not in said
    assert "would change hands" not in said


@pytest.mark.parametrize(
    "settings",
    [
        "[ranking]\nlevel_weight = { world = 1, regional = 0.5, mundail = 3 }",
        "[[ranking.editions]]\nfrom = 2030-01-01\nparticipation_bonus = 99",
    ],
)
def test_a_change_that_reaches_nothing_is_a_warning_and_no_finding(settings):
    summary = report(settings, *seasons()).summary()
    assert "exactly the same" not in text([summary])
    assert "its effect is not known" in text([summary])
    assert summary.exhibits[-1].tone == "warning"


def test_a_sweep_that_reaches_nothing_is_not_said_to_change_nothing():
    swept = "ranking.editions.2030-01-01.participation_bonus=0,99"
    shown = text([ImpactReport(archive(*seasons()), "no-bonus", sweep=swept).sweep()])
    assert "its effect is not known" in shown
    assert "same throughout" not in shown


def test_an_editions_change_is_listed_with_its_date():
    made = report("[[ranking.editions]]\nfrom = 2024-01-01\nparticipation_bonus = 99", *seasons())
    assert made.changes().values["setting"] == ["Participation bonus, from 1 January 2024"]


@pytest.mark.parametrize("given", ["double-bonus", {"ranking": {"participation_bonus": 20}}])
def test_the_notebook_takes_one_name_or_a_dict(given):
    shown = text(published(archive(*seasons()), "impact", proposals=given))
    assert "First place in the ranking would go to Athlete C instead of Athlete A." in shown


def test_a_list_made_by_hand_is_studied_as_a_what_if():
    mine = pl.DataFrame({"athlete": ["B", "A"], "place": [1, 2], "points": [2, 1]})
    shown = text(published(archive(*seasons()), "impact", proposals=[mine, "no-bonus"]))
    assert "This is a what-if, not a rule." in shown
    assert "First place in the ranking would go to Athlete B instead of Athlete A." in shown
    assert "No champion, medal or place" not in shown


def test_a_list_made_by_hand_takes_a_name_and_is_still_called_a_what_if():
    mine = pl.DataFrame({"athlete": ["B", "A"], "place": [1, 2], "points": [2, 1]})
    made = ImpactReport(archive(*seasons()), [{"Mine": mine}, {"Yours": mine}, mine])
    assert made.title().exhibits[0].text == "“Mine (what-if)”: what would have happened"
    compared = made.side_by_side().exhibits[1]
    assert compared.values["proposal"] == ["Mine (what-if)", "Yours (what-if)", "what-if"]
    with pytest.raises(DominorankError, match="a dict of its own"):
        ImpactReport(archive(*seasons()), {"Mine": mine, "Yours": mine})


def test_the_sweeps_chart_names_everyone_who_is_ever_in_the_top_ten():
    # K and L come last, but they alone play twice, so a large bonus puts out I and J.
    history = (
        placed("one", "2024-01-01", "ABCDEFGHIJKL"),
        placed("two", "2025-01-01", "KL", level="regional"),
    )
    table = {"place_points": list(range(20, 8, -1)), "level_weight": {"world": 1, "regional": 0}}
    shown = published(
        archive(*history, **table),
        "impact",
        proposals=["no-bonus"],
        sweep="ranking.participation_bonus=0,50",
    )
    [svg] = (one.svg for one in shown if one.kind == "figure" and "each value" in one.title)
    for place, athlete in enumerate("KLABCDEFGHIJ", 1):
        assert f">{place}. Athlete {athlete}<" in svg


def test_the_summary_names_the_groups_that_gain_and_lose_most():
    # Five regulars finish behind five one-time visitors, and overtake them all on the bonus.
    history = (
        placed("one", "2024-01-01", "ABCDEVWXYZ"),
        placed("two", "2025-01-01", "VWXYZ", level="regional"),
    )
    table = {"place_points": list(range(20, 10, -1)), "level_weight": {"world": 1, "regional": 0}}
    said = sentences(
        report("[ranking]\nparticipation_bonus = 9", *history, participation_bonus=0, **table)
    )
    assert said[-1] == (
        "By attendance, those who played 2 championships would gain most: 5 places on average."
        " Those who played 1 championship would lose most: 5 places on average."
    )


def test_no_group_is_said_to_gain_most_while_some_leave_the_list():
    # Of ten one-time entrants, the first five leave the list, so the others rise by five places.
    history = (
        placed("old", "2023-01-01", "ABCDE"),
        placed("new", "2025-01-01", "VWXYZR", level="regional"),
    )
    regular = placed("also", "2025-02-01", "R", level="regional")
    table = {"place_points": list(range(20, 14, -1)), "level_weight": {"world": 9, "regional": 1}}
    made = report("[ranking]\nwindow_months = 12", *history, regular, **table)
    [by_attendance] = (t for t in walk([made.gains()]) if getattr(t, "data", "").endswith("ships"))
    assert [by_attendance.values[name][0] for name in ("mean_places_gained", "dropped")] == [5, 5]
    assert not any("played 1 championship" in sentence for sentence in sentences(made))
    assert "leave out anyone who would join or leave" in text([made.gains()])


def test_a_championship_that_only_one_proposal_leaves_out_is_noted_with_that_proposal():
    worlds = proposal("[ranking]\nlevel_weight = { world = 1 }", "worlds.toml")
    limits = ImpactReport(archive(*seasons()), ["no-bonus", worlds]).limits().items
    left_out = [item.text for item in limits if "left out" in item.text]
    assert [one.split(": ")[0] for one in left_out] == ["Only with “worlds”"] * 2


def test_a_proposal_that_cannot_be_replayed_is_not_said_to_change_nothing():
    made = report("[format]\nrounds = 7", close_event())
    assert "cannot say who would gain or lose" in sentences(made)[0]
    assert "“Matches in an event”" in made.summary().exhibits[1].text
    assert made.key_figures() is None
    assert made.section("ranking", made.top_ten(), made.biggest_moves()) == exhibits.Group([])


def test_a_points_table_is_shown_from_the_first_place_that_differs():
    changes = report("[ranking]\nplace_points = [100, 60, 45]", close_event()).changes()
    assert (changes.values["before"], changes.values["after"]) == (
        ["from place 3: 40; 20"],
        ["from place 3: 45"],
    )


def test_a_rule_that_a_championship_was_played_under_is_not_credited_to_the_regulations():
    [listed] = report("", close_event(played_under="difference")).rules().exhibits
    sources = dict(zip(listed.values["setting"], listed.values["source"], strict=True))
    assert sources["Effectiveness of a match"] == "As played"
    assert sources["Order of the classification"] == "Art. 63"


def test_only_a_shipped_proposal_is_called_an_example():
    past = archive(close_event())
    notes = [
        ImpactReport(past, [one]).title().exhibits[1].text for one in ("no-bonus", proposal(""))
    ]
    assert ["examples" in note for note in notes] == [True, False]


def test_every_part_of_the_report_is_built_even_for_an_empty_list():
    past = archive(close_event())
    proposals = [proposal(f"{DIFFERENCE}[format]\ngoal = 300"), "seven-to-300"]
    made = ImpactReport(
        past, proposals, sweep="ranking.bonus_per=event,championship", category="u12", lang="es"
    )
    parts = [name for name in vars(ImpactReport) if name[0] != "_" and name != "section"]
    shown = list(walk(filter(None, (getattr(made, part)() for part in parts))))
    data = {one.data for one in shown if one.kind == "table"}
    assert data >= {"changes", "medal-changes", "each-change", "proposals", "sweep"}
