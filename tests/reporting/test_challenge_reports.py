from pathlib import Path

from analytics import Series
from analytics.reporting import SeasonReport, WeekReport
from tests.challenge.building import stored, week_facts


def test_a_season_whose_first_week_is_not_yet_seated_reports_no_places():
    series = Series(stored(Path("store.duckdb"), week_facts(signups="ABCD")))
    season, week = SeasonReport(series, lang="es"), WeekReport(series, lang="es").page("w1")

    assert (season.leaderboard().height, season.players().height) == (0, 0)
    assert [figure.value for figure in season.key_figures().figures] == ["0", "0"]
    assert season.badges().exhibits[0].height == 0
    assert (season.race(), week.podium(), week.places()) == (None, None, None)
    assert "no ha terminado" in week.title().exhibits[1].text
    assert "Aún no" in week.bracket().exhibits[0].text
