"""The tables that say who played in a championship, and with what results."""

from analytics.facts.table import Choices, Column, Kind, Table

KIND = "championship"

LEVELS: Choices = {"world": ("mundial", "mundo"), "regional": ()}
MODALITIES: Choices = {
    "individual": ("individual", "individuales", "singles"),
    "pairs": ("parejas", "pareja", "pair", "dobles", "doubles"),
    "teams": ("equipos", "equipo", "team"),
}
CATEGORIES: Choices = {
    "u12": ("sub-12", "under 12", "menores de 12"),
    "u15": ("sub-15", "under 15", "menores de 15"),
    "u18": ("sub-18", "under 18", "menores de 18"),
    "open": ("abierta", "abierto", "libre", "absoluta"),
}
GENDERS: Choices = {
    "female": ("femenino", "femenina", "f", "mujer", "mujeres", "damas", "woman", "women"),
    "male": ("masculino", "masculina", "m", "h", "hombre", "hombres", "caballeros", "man", "men"),
}
EVENT_GENDERS: Choices = {**GENDERS, "mixed": ("mixto", "mixta")}
SIDES: Choices = {"a": (), "b": ()}
INCIDENTS: Choices = {
    "absent": ("ausente", "ausencia", "incomparecencia", "no presentado", "no show"),
    "red": ("roja", "tarjeta roja", "red card", "abandono", "abandonment"),
    "sheet_error": ("error de planilla", "error de anotación", "error de hoja"),
    "bye": ("descanso", "descansa", "libre"),
}

EVENT = Column("event", Kind.TEXT, ("prueba", "evento"), required=True)
ENTRANT = Column("entrant", Kind.TEXT, ("participante",), required=True)
ATHLETE = Column("athlete", Kind.ATHLETE, ("atleta", "jugador", "player", "id"), required=True)
NAME = Column("name", Kind.TEXT, ("nombre",), required=True)
ROUND = Column("round", Kind.WHOLE, ("ronda", "partida"), minimum=1)
TABLE = Column("table", Kind.WHOLE, ("mesa",), minimum=0)
TEAM = Column("team", Kind.TEXT, ("equipo",))
_FEDERATION = ("federación", "país", "country")
_GENDER = ("género", "sexo", "sex")

CHAMPIONSHIP = Table(
    KIND,
    "championship",
    ("campeonato",),
    (
        Column("championship", Kind.TEXT, ("campeonato", "id"), required=True),
        NAME,
        Column("level", Kind.TEXT, ("nivel",), required=True, choices=LEVELS),
        Column("start", Kind.DATE, ("inicio",), required=True),
        Column("end", Kind.DATE, ("fin",), required=True),
        Column("host", Kind.TEXT, ("sede",)),
        Column("invented", Kind.FLAG, ("inventado",), default=False),
    ),
    key=("championship",),
    required=True,
)

EVENTS = Table(
    KIND,
    "events",
    ("pruebas", "eventos"),
    (
        EVENT,
        Column("modality", Kind.CHOICE, ("modalidad",), required=True, choices=MODALITIES),
        Column("category", Kind.CHOICE, ("categoría",), default="open", choices=CATEGORIES),
        Column("gender", Kind.CHOICE, _GENDER, default="mixed", choices=EVENT_GENDERS),
        Column("goal", Kind.WHOLE, ("meta",), default=200, minimum=1),
        Column("rounds", Kind.WHOLE, ("rondas", "partidas"), minimum=1),
        Column(
            "official",
            Kind.CHOICE,
            ("oficial",),
            default="results",
            choices={"results": ("resultados",), "places": ("posiciones", "puestos")},
        ),
        Column("field_size", Kind.WHOLE, ("inscritos", "participantes"), minimum=1),
        # Its turn in the programme; by default, the order of the rows.
        Column("order", Kind.WHOLE, ("orden",), minimum=1),
    ),
    key=("event",),
    required=True,
)

ATHLETES = Table(
    KIND,
    "athletes",
    ("atletas", "jugadores", "players"),
    (
        ATHLETE,
        NAME,
        Column("federation", Kind.FEDERATION, _FEDERATION, required=True),
        Column("gender", Kind.CHOICE, _GENDER, choices=GENDERS),
        Column("birth_date", Kind.DATE, ("fecha de nacimiento", "nacimiento", "date of birth")),
        Column("nationality", Kind.FEDERATION, ("nacionalidad",)),
    ),
    key=("athlete",),
    required=True,
)

ENTRIES = Table(
    KIND,
    "entries",
    ("inscripciones",),
    (
        EVENT,
        ENTRANT,
        ATHLETE,
        TEAM,
        Column("seed", Kind.WHOLE, ("siembra", "cabeza de serie"), minimum=1),
        Column("guest", Kind.FLAG, ("invitado",), default=False),
    ),
    key=("event", "athlete"),
)

# One row an entrant a match. `match` numbers an event's matches in order of round and table, or
# of rows in a plain log. A bye is a match of its own. `penalty` is in points.
RESULTS = Table(
    KIND,
    "results",
    ("resultados",),
    (
        EVENT,
        Column("match", Kind.WHOLE, required=True),
        ROUND,
        TABLE,
        Column("side", Kind.CHOICE, ("lado",), choices=SIDES),
        ENTRANT,
        Column("points", Kind.WHOLE, ("puntos", "tantos", "score"), minimum=0),
        Column("penalty", Kind.WHOLE, ("penalización", "sanción"), default=0, minimum=0),
        Column("incident", Kind.CHOICE, ("incidencia", "incidente"), choices=INCIDENTS),
        TEAM,
    ),
    key=("event", "match", "entrant"),
)

PLACES = Table(
    KIND,
    "places",
    ("posiciones", "puestos", "clasificación"),
    (
        EVENT,
        ENTRANT,
        Column("place", Kind.WHOLE, ("posición", "pos", "puesto", "lugar"), minimum=1),
        Column("won", Kind.WHOLE, ("ganadas", "g", "pg", "w"), minimum=0),
        Column("lost", Kind.WHOLE, ("perdidas", "p", "pp", "l"), minimum=0),
        Column("effectiveness", Kind.WHOLE, ("efectividad", "efect", "ef")),
        Column("points_for", Kind.WHOLE, ("puntos a favor", "puntos", "points"), minimum=0),
        # Whose medal it is, where the members are unknown.
        Column("federation", Kind.FEDERATION, _FEDERATION),
    ),
    key=("event", "entrant"),
)

# The classification rules it was played under, as JSON values. Import writes it; users do not.
PLAYED_UNDER = Table(
    KIND,
    "played_under",
    (),
    (Column("setting", Kind.TEXT, required=True), Column("value", Kind.TEXT, required=True)),
    key=("setting",),
)

TABLES = (CHAMPIONSHIP, EVENTS, ATHLETES, ENTRIES, RESULTS, PLACES, PLAYED_UNDER)

# What identifies an event, and an entrant, across an archive.
EVENT_KEY = ("championship", "event")
ENTRANT_KEY = (*EVENT_KEY, "entrant")
