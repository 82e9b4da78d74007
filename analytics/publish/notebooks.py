"""Finding notebooks, shipped or the user's own, and reading their cells and parameters."""

import ast
import hashlib
import json
import warnings
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path

import nbformat
from pydantic import ValidationError

from analytics.errors import DominorankError, UnknownNameError, suggestion
from analytics.language import _
from analytics.reporting.cells import original_source
from analytics.reporting.publication import Layout
from analytics.shipped import OWN_FOLDER as OWN_FOLDER
from analytics.shipped import shipped

# In the user's folder: the digest of each shipped notebook as `lab` copied it there.
COPIES = ".shipped.json"
STANDARD_PARAMETERS = ("store", "rules", "revision", "lang")
# Ids are text, even those that look like numbers.
_IDS = ("championship", "event", "athlete", "federation", "entrant", "season", "week", "member")


@dataclass(frozen=True)
class Cell:
    number: int  # counting every cell from the top
    type: str
    source: str
    tags: tuple[str, ...] = ()
    attachments: dict[str, dict[str, str]] | None = None


@dataclass(frozen=True)
class Notebook:
    file: Path
    layout: Layout
    cells: tuple[Cell, ...]

    @property
    def name(self) -> str:
        return self.file.stem

    @property
    def set_up(self) -> tuple[Cell, ...]:
        """The cells that run once."""
        return self.cells[: self._subject_cell]

    @property
    def replayed(self) -> tuple[Cell, ...]:
        """The cells that run for each subject."""
        return self.cells[self._subject_cell + 1 :]

    @property
    def _subject_cell(self) -> int:
        tagged = (at for at, cell in enumerate(self.cells) if "subject" in cell.tags)
        return next(tagged, len(self.cells))

    @property
    def digest(self) -> str:
        """Changes with what the notebook says, but not when it is merely run and saved."""
        cells = [(c.type, c.source, c.tags, c.attachments) for c in self.cells if c.source.strip()]
        return hashlib.sha256(json.dumps([self.layout.model_dump(), cells]).encode()).hexdigest()

    def parameters(self) -> dict[str, object]:
        """What the cell tagged `parameters` assigns. Any default but a literal counts as None."""
        source = "\n".join(cell.source for cell in self.cells if "parameters" in cell.tags)
        try:
            statements = ast.parse(source).body
        except SyntaxError as error:
            raise DominorankError(
                _(
                    "{file}: The parameters cell has a mistake in its line {line}."
                    " Keep it to plain assignments.",
                    file=self.file,
                    line=error.lineno,
                )
            ) from error
        found = {}
        for statement in statements:
            match statement:
                case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(
                    ast.Name(name), value=value
                ):
                    found[name] = _literal(value)
        return found

    def check_parameters(self, names: Iterable[str]) -> None:
        """papermill would run on, with the default of a misspelt name."""
        known = self.parameters()
        for name in names:
            if name not in known:
                cure = suggestion(name, known) or _("Assign it in a cell tagged `parameters`.")
                raise DominorankError(
                    _(
                        "{file} has no parameter '{name}'. {cure}",
                        file=self.file.name,
                        name=name,
                        cure=cure,
                    )
                )


def _literal(value: ast.expr | None) -> object:
    try:
        return value and ast.literal_eval(value)
    except ValueError:
        return None


def notebook_files(own: Path | None = OWN_FOLDER) -> dict[str, Path]:
    """By name, less the `Untitled` and `-Copy1` notebooks that JupyterLab leaves behind."""
    if own not in (None, OWN_FOLDER) and not own.is_dir():
        raise DominorankError(_("{folder}: There is no such folder of notebooks.", folder=own))
    folders = [shipped("notebooks"), *([own] if own else [])]
    return {
        file.stem: file
        for folder in folders
        for file in sorted(folder.glob("*.ipynb"))
        if not any(map(file.match, ("Untitled*", "*-Copy[0-9]*", ".*", "_*")))
        and not is_untouched(file)
    }


def copied_digests(folder: Path) -> dict[str, str]:
    try:
        return dict(json.loads((folder / COPIES).read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}


def is_untouched(file: Path) -> bool:
    """In place of such a copy the shipped notebook is used, which may be newer."""
    copied = copied_digests(file.parent).get(file.name)
    return copied is not None and copied == read_notebook(file).digest


def find_notebook(name: str, own: Path | None = OWN_FOLDER) -> Notebook:
    """The notebook of that name, or in that file."""
    if name.endswith(".ipynb") and Path(name).is_file():
        return read_notebook(Path(name))
    files = notebook_files(own)
    if (stem := name.removesuffix(".ipynb")) not in files:
        raise UnknownNameError("notebook", name, files)
    return read_notebook(files[stem])


def notebooks_of(series: str, own: Path | None = OWN_FOLDER) -> list[Notebook]:
    """A release's notebooks, in menu order."""
    notebooks = map(read_notebook, notebook_files(own).values())
    members = (notebook for notebook in notebooks if notebook.layout.release == series)
    return sorted(members, key=lambda notebook: (notebook.layout.order, notebook.name))


def own_notebooks(releases: Collection[str], own: Path) -> tuple[list[Path], list[Path]]:
    """The user's notebooks that change those releases: the added ones, and the edited ones."""
    originals = notebook_files(None)
    added, edited = [], []
    for name, file in notebook_files(own).items():
        if name not in originals:
            if read_notebook(file).layout.release in releases:
                added.append(file)
        elif file != originals[name]:
            # An edit may also have taken a notebook out of the release.
            mine, original = read_notebook(file), read_notebook(originals[name])
            concerned = any(one.layout.release in releases for one in (mine, original))
            if concerned and mine.digest != original.digest:
                edited.append(file)
    return added, edited


def read_notebook(file: Path) -> Notebook:
    try:
        with warnings.catch_warnings(action="ignore"):
            node = nbformat.reads(file.read_text(encoding="utf-8-sig"), 4)  # type: ignore[no-untyped-call]
        cells = tuple(
            Cell(
                n,
                c.cell_type,
                original_source(c),
                tuple(c.metadata.get("tags", ())),
                c.get("attachments"),
            )
            for n, c in enumerate(node.cells, 1)
            if "injected-parameters" not in c.metadata.get("tags", ())
        )
    except (ValueError, AttributeError, TypeError, nbformat.ValidationError) as error:
        raise DominorankError(
            _(
                "{file}: This cannot be read as a notebook. Save it again from JupyterLab, or"
                " move it.",
                file=file,
            )
        ) from error
    layout = _layout(file, node.metadata.get("dominorank", {}))
    if bool(layout.subject) != any("subject" in cell.tags for cell in cells):
        raise DominorankError(
            _(
                "{file}: A notebook with many subjects needs both `subject` in its metadata and a"
                " cell tagged `subject`. Add the one that is missing.",
                file=file,
            )
        )
    return Notebook(file, layout, cells)


def _layout(file: Path, metadata: object) -> Layout:
    try:
        return Layout.model_validate(metadata)
    except ValidationError as error:
        first = error.errors()[0]
        key = ".".join(map(str, ("dominorank", *first["loc"])))
        raise DominorankError(
            _(
                "{file}: Its metadata `{key}` is wrong: {fault}. The keys are {keys}.",
                file=file,
                key=key,
                fault=first["msg"],
                keys=", ".join(Layout.model_fields),
            )
        ) from error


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
