"""The tables that say who played in a championship, and with what results."""

from analytics.facts.table import Choices, Column, Kind, Table

KIND = "championship"

# No sheet holds a score this high, so a larger number is a slip of the keys.
MOST_POINTS = 99_999

LEVELS: Choices = {
    "world": (
        "mundial",
        "mundo",
        "campeonato mundial",
        "campeonato del mundo",
        "world championship",
    ),
    "regional": ("regional", "campeonato regional", "regional championship"),
}
MODALITIES: Choices = {
    "individual": ("individual", "individuales", "individuals", "singles", "single"),
    "pairs": ("parejas", "pareja", "pair", "por parejas", "dobles", "duplas", "doubles"),
    "teams": ("equipos", "equipo", "por equipos", "team"),
}
CATEGORIES: Choices = {
    "u12": ("sub-12", "under 12", "menores de 12", "menor de 12"),
    "u15": ("sub-15", "under 15", "menores de 15", "menor de 15"),
    "u18": ("sub-18", "under 18", "menores de 18", "menor de 18"),
    "open": ("abierta", "abierto", "libre", "absoluta", "absoluto"),
}
GENDERS: Choices = {
    "female": (
        *("femenino", "femenina", "femenil", "f", "fem", "mujer", "mujeres", "damas"),
        *("w", "woman", "women", "women's", "ladies"),
    ),
    "male": (
        *("masculino", "masculina", "varonil", "m", "masc", "h", "hombre", "hombres", "varón"),
        *("caballeros", "man", "men", "men's"),
    ),
}
EVENT_GENDERS: Choices = {**GENDERS, "mixed": ("mixto", "mixta", "mixtos", "mixtas")}
SIDES: Choices = {"a": (), "b": ()}
INCIDENTS: Choices = {
    "absent": (
        *("ausente", "ausencia", "incomparecencia", "inasistencia", "no presentado"),
        *("no presentada", "no se presentó", "np", "no show", "absence", "ff", "wo"),
    ),
    "red": (
        *("roja", "rojo", "tarjeta roja", "red card", "negra", "tarjeta negra", "black"),
        *("black card", "abandono", "abandonó", "abandonment", "abandoned"),
    ),
    "sheet_error": (
        *("error de planilla", "error en planilla", "error en la planilla", "error planilla"),
        *("error de anotación", "error de hoja", "error de acta", "wrong seats"),
    ),
    "bye": ("descanso", "descansa", "libre"),
}

EVENT = Column("event", Kind.TEXT, ("prueba", "evento"), required=True)
ENTRANT = Column("entrant", Kind.TEXT, ("participante",), required=True)
ATHLETE = Column("athlete", Kind.ATHLETE, ("atleta", "jugador", "player", "id"), required=True)
NAME = Column("name", Kind.TEXT, ("nombre", "nombre completo", "full name"), required=True)
ROUND = Column("round", Kind.WHOLE, ("ronda", "partida", "rd", "rnd"), minimum=1, ordinal=True)
TABLE = Column("table", Kind.WHOLE, ("mesa",), minimum=0, ordinal=True)
PLACE = Column(
    "place",
    Kind.WHOLE,
    ("puesto", "posición", "pos", "lugar", "position", "rank", "pl", "clasificación", "clas"),
    minimum=1,
    ordinal=True,
)
TEAM = Column("team", Kind.TEXT, ("equipo",))
_FEDERATION = ("federación", "país", "country", "fed", "delegación")
_GENDER = ("género", "sexo", "rama", "sex")
FEDERATION = Column("federation", Kind.FEDERATION, _FEDERATION, required=True)
GENDER = Column("gender", Kind.CHOICE, _GENDER, choices=GENDERS)
CATEGORY = Column("category", Kind.CHOICE, ("categoría",), default="open", choices=CATEGORIES)

CHAMPIONSHIP = Table(
    KIND,
    "championship",
    ("campeonato",),
    (
        Column("championship", Kind.TEXT, ("campeonato", "id"), required=True),
        NAME,
        Column("level", Kind.TEXT, ("nivel",), required=True, choices=LEVELS),
        Column(
            "start",
            Kind.DATE,
            ("inicio", "fecha de inicio", "comienzo", "desde", "start date"),
            required=True,
        ),
        Column(
            "end",
            Kind.DATE,
            ("fin", "fecha de fin", "fecha final", "final", "hasta", "end date"),
            required=True,
        ),
        Column("host", Kind.TEXT, ("sede", "anfitrión", "lugar", "venue")),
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
        CATEGORY,
        Column("gender", Kind.CHOICE, _GENDER, default="mixed", choices=EVENT_GENDERS),
        Column(
            "goal", Kind.WHOLE, ("meta", "objetivo"), default=200, minimum=1, maximum=MOST_POINTS
        ),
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
        Column("weight", Kind.DECIMAL, ("peso", "coeficiente"), default=1, minimum=0),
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
        FEDERATION,
        GENDER,
        Column(
            "birth_date",
            Kind.DATE,
            ("fecha de nacimiento", "nacimiento", "date of birth", "fecha nac", "dob", "born"),
        ),
        Column("nationality", Kind.FEDERATION, ("nacionalidad",)),
        Column("club", Kind.TEXT, ("club",)),
        # The competition number at this championship (Art. 66).
        Column("number", Kind.TEXT, ("dorsal", "número", "número de competición", "bib")),
        Column("stand_in", Kind.FLAG, ("comodín", "relleno"), default=False),
    ),
    key=("athlete",),
    required=True,
)

ENTRIES = Table(
    KIND,
    "entries",
    ("inscripciones", "inscritos"),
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
    ("posiciones", "puestos", "lugares", "clasificación", "clasificación final", "standings"),
    (
        EVENT,
        ENTRANT,
        PLACE,
        Column(
            "won",
            Kind.WHOLE,
            ("ganadas", "ganados", "ganado", "partidas ganadas", "g", "pg", "jg", "w", "wins"),
            minimum=0,
        ),
        Column(
            "lost",
            Kind.WHOLE,
            (
                "perdidas",
                "perdidos",
                "perdido",
                "partidas perdidas",
                "p",
                "pp",
                "jp",
                "l",
                "losses",
            ),
            minimum=0,
        ),
        Column("effectiveness", Kind.WHOLE, ("efectividad", "efect", "efec", "ef", "efe", "eff")),
        Column(
            "points_for",
            Kind.WHOLE,
            ("puntos a favor", "puntos", "points", "pts", "ptos", "pf"),
            minimum=0,
        ),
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
ATHLETE_KEY = ("championship", "athlete")
EVENT_KEY = ("championship", "event")
ENTRANT_KEY = (*EVENT_KEY, "entrant")
