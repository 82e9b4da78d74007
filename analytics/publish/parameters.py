"""A notebook's parameters as they are typed: `-p round=3`."""

import json
from collections.abc import Iterable

from analytics.errors import DominorankError
from analytics.language import _
from analytics.publish.notebooks import STANDARD_PARAMETERS, Notebook

# Ids are text, even those that look like numbers.
_IDS = ("championship", "event", "athlete", "federation", "entrant", "season", "week", "member")


def typed_parameters(notebook: Notebook, assignments: Iterable[str]) -> dict[str, object]:
    """A value stays text if it is an id or the default is text. Otherwise it may be JSON."""
    defaults, given = notebook.parameters(), {}
    for assignment in assignments:
        name, equals, text = assignment.partition("=")
        if not equals:
            raise DominorankError(
                _("'{name}' has no value. Write it as -p {name}=VALUE.", name=name)
            )
        if name in STANDARD_PARAMETERS:
            raise DominorankError(
                _("'{name}' is an option of its own. Write --{name} {text}.", name=name, text=text)
            )
        notebook.check_parameters([name])
        is_text = name in (*_IDS, notebook.layout.subject) or isinstance(defaults[name], str)
        given[name] = text if is_text else _value(text, defaults[name])
    return given


def _value(text: str, default: object) -> object:
    try:
        value = json.loads({"True": "true", "False": "false", "None": "null"}.get(text, text))
    except ValueError:
        value = text
    needs_list = isinstance(default, list | tuple) and not isinstance(value, list)
    return text.split(",") if needs_list else value
