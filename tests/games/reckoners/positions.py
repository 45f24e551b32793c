"""Small positions for the Epic phase, as its route takes them."""

TRACKS = ("population", "base", "enforcement", "barricade")
SPARE = ["base"] * 6


def epic(*slots, bracket=None, name="Ember", research=3, health=5, room=SPARE, **more):
    """An Epic that shows these symbols, with room for its bracket to move."""
    row = {"slots": [*slots, *room], "bracket": bracket or len(slots)}
    return {"name": name, "research": research, "health": health, "weakened_health": 2, **row, **more}


def card(name, *slots):
    return {key: value for key, value in epic(*slots, name=name).items() if key != "bracket"}


def idle():
    return epic("fortify", name="Idle", research=None, health=None)


def position(*epics, enforcement=(0, 0, 0), deck=(), at=0, group=2, limits=None, tracks=None, **more):
    """Three districts, in which nothing happens but what is asked for."""
    epics = [*epics, idle(), idle(), idle()][:3]
    return {
        "population": 40,
        "base": 0,
        "limits": {"enforcement": 20, "barricades": 8, "base": 3, "research": 9, "health": 9, **(limits or {})},
        "districts": [{"enforcement": n, "barricades": 0, "epic": e} for n, e in zip(enforcement, epics, strict=True)],
        "deck": list(deck),
        "steelheart": {
            "district": at,
            "group_size": group,
            "tracks": {**{name: {"slots": [0, 0, 0], "bracket": 1} for name in TRACKS}, **(tracks or {})},
        },
        **more,
    }
