from xml.etree import ElementTree

from analytics.challenge.frames import bracket
from analytics.language.catalogue import catalogue
from analytics.reporting import bracket_figures
from tests.challenge.building import roster, week

FIRST = "A:200 B:150 C:100 D:50:expelled | E:20 F:205 G:90 H:95"


def figures(played, lang="en"):
    return bracket_figures(bracket(played), catalogue(lang))


def parts(svg, tag):
    return ElementTree.fromstring(svg).findall(f"{{*}}{tag}")


def texts(svg):
    return [text.text for text in parts(svg, "text")]


def test_a_line_follows_each_player_who_went_through_and_the_phone_has_the_same_words():
    [figure] = figures(week(FIRST, "A:100 B:200 F:50 H:150"), "es")
    assert len(parts(figure.svg, "path")) == 4
    assert texts(figure.svg)[:4] == ["Ronda 1", "Mesa 1", "Player A", "200"]
    assert texts(figure.phone_svg) == texts(figure.svg)
    assert int(ElementTree.fromstring(figure.phone_svg).get("width")) <= 340


def test_a_name_stays_text_and_an_expulsion_is_only_a_forfeit():
    listed = roster([{"member": "A", "name": "<b>A & B</b>"}, {"member": "B", "name": "W" * 60}])
    words = texts(figures(week(FIRST, listed=listed))[0].svg)
    assert "<b>A & B</b>" in words and "forfeit" in words and "expelled" not in words
    assert max(map(len, words)) < 20


def test_a_large_round_is_drawn_whole_on_sheets_that_fit_a_page():
    first = " | ".join(" ".join(f"p{table}-{seat}" for seat in range(4)) for table in range(40))
    sheets = figures(week(first))
    assert sum(word.startswith("p") for sheet in sheets for word in texts(sheet.svg)) == 160
    assert [int(ElementTree.fromstring(s.svg).get("height")) < 1000 for s in sheets] == [True, True]
