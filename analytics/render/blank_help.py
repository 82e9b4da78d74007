"""What the blank workbook's sheet of help says."""

from analytics.language import N_

STEPS = {
    N_("First"): N_(
        "Keep one copy of this workbook for each championship. Fill in the sheets with a dark "
        "tab; leave any other empty if you do not need it. A column with a dark header is needed,"
        " and a pale one is optional."
    ),
    N_("Then"): N_(
        "Save it, and run “dominorank check” with its name: that lists every problem with its "
        "sheet and row. “dominorank import” stores it. Import it again after each round if you "
        "like."
    ),
}

TABLE_HELP = {
    "championship": N_(
        "One row. Under championship goes a short id with no slash, like worlds-2025. The level "
        "is world, regional or a word of your own."
    ),
    "events": N_(
        "A row an event, with a short id of your choice. Left empty, the category is open, the "
        "gender mixed and the goal 200. Give rounds, the number planned, so that the event earns "
        "no ranking points until it is over. If it has both results and places, official says "
        "which decides. Give field_size if its places list only the top of the field. The weight "
        "multiplies its ranking points, and is 1 if left empty."
    ),
    "athletes": N_(
        "A row an athlete. Under athlete goes their id, the same in every championship. The "
        "federation is a code like VEN or a country's name. Give the birth date of anyone in a "
        "youth event. The number is theirs at this championship only. Mark as stand_in whoever "
        "plays just to fill a table."
    ),
    "entries": N_(
        "For pairs and teams, a row for each member. The entrant is the id that the results use: "
        "the pair's, or the athlete's own. In a teams event, give the team too. An individual "
        "event needs no entries unless it has seeds."
    ),
    "results": N_(
        "A row a table. a1 and a2 are partners, and play b1 and b2. For fixed pairs, put the "
        "pairs' ids under a1 and b1. The points are each side's total before penalties; leave "
        "both empty until the table has played. A penalty is in points, or a percentage of the "
        "goal like 20%. An incident goes beside whoever incurred it. A bye is a row with one "
        "entrant and the incident bye."
    ),
    "places": N_(
        "A published final table, for an event whose results are lost. The entrant is an "
        "athlete's id, a pair's id or a team's name. Repeat a shared place on each row; an empty "
        "place means unplaced. If the members are unknown, federation says whose medal it is."
    ),
    "cards": N_(
        "A row for each warning or card. A card never changes a result: record a forfeit in the "
        "results too."
    ),
    "disqualifications": N_("Athletes whom the committee put out of an event without a card."),
    "suspensions": N_("The first and last day of each suspension."),
    "appeals": N_(
        "A row for each sanction appealed against. Leave decided empty while the appeal is open."
    ),
    "protests": N_("A row a protest. Leave decided empty while it is open."),
    "declarations": N_("The day from which the board declares the results final."),
    "substitutions": N_(
        "The athlete leaves a pair or team, and the substitute plays from the round given. List "
        "any voided rounds like 1 2 5."
    ),
    "withdrawals": N_("Entrants who are not to be seated from the round given."),
    "permissions": N_("Athletes who are allowed to play in an older category."),
    "hands": N_(
        "Hand-by-hand score sheets, to check the results against: how each hand ended, which side"
        " went out, and the pips left on each side."
    ),
}
