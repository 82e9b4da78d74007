"""What a notebook displays. The site, the PDF and the workbook are all written from these.

An exhibit holds worded, plain text: nothing in it is ever read as markup.
"""

from collections.abc import Collection, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cache, lru_cache
from typing import Annotated, Any, Literal, TypeAlias

from pydantic import Field, PlainSerializer, PlainValidator, TypeAdapter

MIME_TYPE = "application/vnd.dominorank.exhibit+json"


@dataclass(frozen=True)
class Link:
    """A notebook's own page, as `Link("ranking")`, or a subject's, as `Link("athlete", "007")`."""

    page: str
    subject: str | None = None


@dataclass(frozen=True)
class _Shown:
    _: KW_ONLY
    bulletin: bool = True  # whether the PDF has it too

    def _repr_mimebundle_(
        self, include: Collection[str] | None = None, exclude: Collection[str] | None = None
    ) -> dict[str, Any]:
        exhibit: Any = self
        bundle = {MIME_TYPE: to_json(exhibit), "text/plain": f"<{exhibit.kind}>"}
        if not include or "text/html" in include:
            from analytics.render.html.notebook import styled

            bundle["text/html"] = styled(exhibit)
        return bundle


@dataclass(frozen=True)
class Title(_Shown):
    """A page's name, with a small `kicker` above it and a `subtitle` below."""

    text: str
    subtitle: str = ""
    _: KW_ONLY
    kicker: str = ""
    kind: Literal["title"] = field(default="title", init=False)


@dataclass(frozen=True)
class Heading(_Shown):
    text: str
    level: Literal[2, 3] = 2
    _: KW_ONLY
    link: Link | None = None
    kind: Literal["heading"] = field(default="heading", init=False)


@dataclass(frozen=True)
class Paragraph(_Shown):
    text: str
    _: KW_ONLY
    small: bool = False
    kind: Literal["paragraph"] = field(default="paragraph", init=False)


@dataclass(frozen=True)
class Note(_Shown):
    """Something that the reader must not miss."""

    text: str
    tone: Literal["info", "warning"] = "info"
    _: KW_ONLY
    link: Link | None = None
    kind: Literal["note"] = field(default="note", init=False)


@dataclass(frozen=True)
class Item:
    """One line of `Bullets`, or one card of `Links`."""

    text: str
    link: Link | None = None
    detail: str = ""


@dataclass(frozen=True)
class Bullets(_Shown):
    items: Sequence[Item]
    kind: Literal["bullets"] = field(default="bullets", init=False)


@dataclass(frozen=True)
class Links(_Shown):
    """Cards that lead to other pages. Paper has no use for them."""

    items: Sequence[Item]
    _: KW_ONLY
    bulletin: bool = False
    kind: Literal["links"] = field(default="links", init=False)


@dataclass(frozen=True)
class KeyFigure:
    label: str
    value: str
    detail: str = ""
    link: Link | None = None


@dataclass(frozen=True)
class KeyFigures(_Shown):
    figures: Sequence[KeyFigure]
    kind: Literal["key_figures"] = field(default="key_figures", init=False)


@dataclass(frozen=True)
class Medallist:
    place: int
    name: str
    detail: str = ""
    figure: str = ""
    athletes: Sequence[Item] = ()  # a page shows these for the name, each with its own link
    members: Sequence[Item] = ()  # a team's, shown below its name


@dataclass(frozen=True)
class Podium(_Shown):
    """Podiums that follow one another stand side by side."""

    medallists: Sequence[Medallist]
    title: str = ""
    _: KW_ONLY
    link: Link | None = None
    kind: Literal["podium"] = field(default="podium", init=False)


Style: TypeAlias = Literal["text", "number", "signed", "percent", "movement", "date", "flag"]


@dataclass(frozen=True)
class Column:
    """How a table shows one column of a frame. `tables.table` fills in what is left out."""

    name: str
    label: str = ""
    _: KW_ONLY
    short: str = ""  # the label on a phone
    meaning: str = ""  # for the data dictionary
    note: str = ""  # a sentence under the table, wherever this column is shown
    style: Style | None = None
    decimals: int | None = None
    # Each code's word, or the kind of code that they are, such as "modality".
    words: str | dict[str, str] = field(default="", hash=False)
    missing: str = ""  # what an empty cell shows
    link: str = ""  # the kind of page that a cell leads to
    link_by: str = ""  # the column that holds that page's subject, if not this one
    under: str = ""  # a column shown in small type below this one
    under_link_by: str = ""  # the column that holds the subjects of `under`, to link them too
    pick: bool = False  # a reader can narrow the table to one of this column's links
    tone_by: str = ""  # a column of "good", "bad" or "muted"
    medal: bool = False
    strong: bool = False
    bar: bool = False
    wide: bool = False  # left out on a phone
    bulletin: bool = True


@cache
def _column_adapter() -> TypeAdapter[Column]:
    return TypeAdapter(Column)


# Thousands of pages have the same columns, so each travels as a text that is made and read once.
@lru_cache(maxsize=5_000)
def _column_text(column: Column) -> str:
    return _column_adapter().dump_json(column, exclude_defaults=True).decode()


@lru_cache(maxsize=5_000)
def _column_from(text: str) -> Column:
    return _column_adapter().validate_json(text)


@dataclass(frozen=True, kw_only=True)
class Table(_Shown):
    """Build one with `tables.table`. `values` holds plain values, and dates as ISO text."""

    columns: list[Annotated[Column, PlainValidator(_column_from), PlainSerializer(_column_text)]]
    values: dict[str, Any]  # a list for each column, which is too long to be worth checking
    lang: str = "en"
    title: str = ""
    note: str = ""
    empty: str = ""
    data: str = ""
    breakdown: "Table | None" = None
    by: str = ""
    kind: Literal["table"] = field(default="table", init=False)

    @property
    def height(self) -> int:
        return len(next(iter(self.values.values()), ()))


@dataclass(frozen=True)
class Figure(_Shown):
    """A drawing, and the sentence that stands in for it. A `wide` one scrolls, unshrunk."""

    svg: str
    alt: str
    _: KW_ONLY
    title: str = ""
    note: str = ""
    wide: bool = False
    phone_svg: str = ""
    kind: Literal["figure"] = field(default="figure", init=False)


@dataclass(frozen=True)
class Picture(_Shown):
    """A PNG or JPEG that a cell displayed."""

    base64: str
    format: Literal["png", "jpeg"]
    alt: str = ""
    kind: Literal["picture"] = field(default="picture", init=False)


@dataclass(frozen=True)
class Printed(_Shown):
    """Text that a cell printed."""

    text: str
    kind: Literal["printed"] = field(default="printed", init=False)


@dataclass(frozen=True)
class Prose(_Shown):
    """The Markdown of a notebook's author. Never put a name from the store in it."""

    markdown: str
    kind: Literal["prose"] = field(default="prose", init=False)


@dataclass(frozen=True)
class Details(_Shown):
    """Exhibits that stay folded until the reader opens them."""

    summary: str
    exhibits: Sequence["Exhibit"]
    _: KW_ONLY
    bulletin: bool = False
    kind: Literal["details"] = field(default="details", init=False)

    def __post_init__(self) -> None:
        _drop_none(self)


@dataclass(frozen=True)
class Group(_Shown):
    """Several exhibits from one cell, or none."""

    exhibits: Sequence["Exhibit"] = ()
    kind: Literal["group"] = field(default="group", init=False)

    def __post_init__(self) -> None:
        _drop_none(self)


def _drop_none(holder: Details | Group) -> None:
    """A cell may list an exhibit that is None when there is nothing to show."""
    object.__setattr__(holder, "exhibits", [one for one in holder.exhibits if one is not None])


Exhibit: TypeAlias = Annotated[
    Title
    | Heading
    | Paragraph
    | Note
    | Bullets
    | Links
    | KeyFigures
    | Podium
    | Table
    | Figure
    | Picture
    | Printed
    | Prose
    | Details
    | Group,
    Field(discriminator="kind"),
]


@cache
def _adapter() -> TypeAdapter[Exhibit]:
    return TypeAdapter(Exhibit)


def to_json(exhibit: Exhibit) -> Any:
    return _adapter().dump_python(exhibit, mode="json")


def as_output(exhibit: Exhibit) -> bytes:
    """The JSON of a cell's output that holds only this exhibit."""
    return b'{"%s":%s}' % (MIME_TYPE.encode(), _adapter().dump_json(exhibit))


def from_json(content: object) -> Exhibit:
    return _adapter().validate_python(content)
