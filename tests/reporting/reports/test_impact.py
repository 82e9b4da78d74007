from analytics.reporting import exhibits
from analytics.reporting.outline import walk
from analytics.reporting.reports.impact.report import ImpactReport
from tests.analysis.impact.histories import (
    DIFFERENCE,
    LAST_DAY,
    archive,
    close_event,
    placed,
    proposal,
    seasons,
)


def report(text, *championships, lang="en", **ranking):
    return ImpactReport(
        archive(*championships, **ranking), [proposal(text)], lang=lang, as_of=LAST_DAY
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
    assert made._study.gains("championships").select("mean_places_gained", "dropped").row(0) == (
        5,
        5,
    )
    assert not any("played 1 championship" in sentence for sentence in sentences(made))
    assert "leave out anyone who would join or leave" in made.gains().exhibits[0].text


def test_a_championship_that_only_one_proposal_leaves_out_is_noted_with_that_proposal():
    worlds = proposal("[ranking]\nlevel_weight = { world = 1 }", "worlds.toml")
    limits = ImpactReport(archive(*seasons()), ["no-bonus", worlds]).limits().items
    left_out = [item.text for item in limits if "left out" in item.text]
    assert [text.split(": ")[0] for text in left_out] == ["Only with “worlds”"] * 2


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
    assert data >= {"impact", "changes", "medal-changes", "each-change", "proposals", "sweep"}
