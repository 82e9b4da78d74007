from pathlib import Path

import pytest

import analytics
from analytics import Archive, DominorankError
from analytics.arguments import checked
from tests.analysis.impact.histories import archive, close_event


@pytest.mark.parametrize(
    ("call", "told"),
    [
        (lambda: analytics.standings(5), r"cannot be 5 \(int\)\. It takes: .*a path"),
        (lambda: Archive(["a.duckdb"]), r"'store' cannot be \['a.duckdb'\] \(list\)"),
        (lambda: Archive().events(["a"]), r"'championship' cannot be \['a'\] \(list\).* text"),
        (lambda: archive(close_event()).placings(category=18), r"'category' cannot be 18"),
        (lambda: analytics.import_files([1, 2]), r"cannot be \[1, 2\].* a list \(.*text"),
    ],
)
def test_an_argument_of_the_wrong_type_is_named(call, told):
    with pytest.raises(DominorankError, match=told) as raised:
        call()
    assert isinstance(raised.value, TypeError)


def test_a_call_that_works_is_never_refused():
    def name_of(file: str) -> str:
        return Path(file).name

    assert checked(name_of)(Path("a/b")) == "b"


def test_a_failure_with_the_right_types_is_left_as_it_is():
    def share(won: float, played: int | None) -> float:
        return won / played

    with pytest.raises(ZeroDivisionError):
        checked(share)(1, 0)
