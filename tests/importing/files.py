"""Small championships on disk, for tests of importing. Every athlete here is invented."""

from pathlib import Path

ATHLETES = """athlete,name,federation,birth_date
1,Irene Muñoz,VEN,1980-02-01
2,Tomás Peña,VEN,1975-06-30
3,Аслан Тарба,ABH,1990-11-12
4,Noa Martis,CUW,1995-07-21
"""
HEADER = "event,round,table,a1,a2,b1,b2,points_a,points_b\n"
ROUND_1 = "main,1,1,1,2,3,4,320,150\n"
ROUND_2 = "main,2,1,1,3,2,4,90,200\n"
POINTS = "[ranking]\nplace_points = [100, 60, 40, 20]\nparticipation_bonus = 10\n"


def write(name, text):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return name


def cup(id="cup", *, end="2025-06-01", rounds=2, **tables):
    """Under Art. 64 its table is 2, 4, 1, 3; by plain difference, 2, 1, 4, 3."""
    files = {
        "championship": f"championship,name,level,start,end\n{id},{id},world,{end},{end}\n",
        "events": f"event,modality,rounds\nmain,individual,{rounds}\n",
        "athletes": ATHLETES,
        "results": HEADER + ROUND_1 + ROUND_2,
    }
    for table, text in (files | tables).items():
        if text is not None:
            write(f"{id}/{table}.csv", text)
    return id


def podium(id, *people, end="2025-09-01"):
    """A championship known by its places, with each of `people` as "name,federation" and no id."""
    athletes = "name,federation\n" + "\n".join(people)
    places = "event,entrant,place\n" + "".join(
        f"main,{person.rpartition(',')[0]},{place}\n" for place, person in enumerate(people, 1)
    )
    return cup(id, end=end, rounds="", athletes=athletes, results=None, places=places)
