"""Small invented histories whose replays can be worked out by hand."""

from datetime import date
from pathlib import Path
from tempfile import mkdtemp

from analytics import Archive
from analytics.archive.replays import Choice, replay_of
from analytics.rulebook.classification import ClassificationRules
from analytics.rules.classification import recording
from tests.building import championship, match, rulebook, store_with

LAST_DAY = date(2025, 6, 1)
POINTS = {"place_points": [100, 60, 40, 20], "participation_bonus": 10, "window_months": 0}
DIFFERENCE = '[classification]\neffectiveness = "difference"\n'


def placed(id, end, order, **more):
    """A championship known only by its places, with athletes A, B and so on in `order`."""
    places = [{"entrant": one, "place": place} for place, one in enumerate(order, 1)]
    return championship(id=id, end=end, places=places, **more)


def seasons():
    """Place points, with the number of events: A 100 (1), B 70 (2), C 70 (3), E and F 50 (1),
    D 40 (1), G 30 (1). With a bonus of 10: A 110, C 100, B 90, E and F 60, D 50, G 40.
    """
    return (
        placed("first", "2023-06-01", "ABDC"),
        placed("second", "2024-06-01", "EC", level="regional"),
        placed("third", "2025-06-01", "FGCB", level="regional"),
    )


def close_event(id="cup", played_under="goal", **more):
    """By Art. 64 A and B (+60) beat E and F (+50); by difference E and F (+110) beat them."""
    people = [
        {"athlete": one, "name": f"Athlete {one}", "federation": "VEN" if one < "E" else "DOM"}
        for one in "ABCDEFGH"
    ]
    played = (match(1, "A B", "C D", 200, 140), match(1, "E F", "G H", 260, 150))
    facts = championship(*played, id=id, athletes=people, **more)
    return recording(facts, ClassificationRules(effectiveness=played_under))


def archive(*championships, baseline=None, **ranking):
    store = store_with(Path(mkdtemp(dir=".")) / "store.duckdb", *championships)
    return Archive(store, rules=baseline or rulebook(ranking=POINTS | ranking))


def replay(*championships, as_of=LAST_DAY, category="open", **rules):
    return replay_of(archive(*championships, **rules), Choice(as_of=as_of, category=category))


def proposal(text, name="motion.toml"):
    path = Path(name)
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def study(text, *championships, **ranking):
    return replay(*championships, **ranking).study(proposal(text))
