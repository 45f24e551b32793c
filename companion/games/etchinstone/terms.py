"""Each edition's words."""

from .pack import COLOURS

TERMS: dict[str, dict[str, str]] = {
    "prototype": {
        "leader": "leader",
        "element": "element",
        "fused": "fused card",
        "booster": "booster",
        "reserve": "fourth card",
        "reference": "reference card",
        "circumstance": "circumstance",
        **{colour: colour for colour in COLOURS},
    },
    "retail": {
        "leader": "Spell",
        "element": "Element",
        "fused": "fused card",
        "booster": "Boost",
        "reserve": "Reserve",
        "reference": "Key Card",
        "circumstance": "Hardship",
        "gray": "shadow",
        "blue": "water",
        "yellow": "lightning",
        "red": "fire",
    },
}

_EFFECTS = {
    "ranged": "Its initiative damage lands whatever your initiative, unless you give up your {reserve}.",
    "slow": "A move may stand in for the attack.",
    "freeze": "Initiative damage also costs your {reserve}.",
    "poison": "Each kind of damage taken does 1 damage to your next hand, or to this one if the region ends.",
    "steep": "MP rises by your {reserve}'s boost.",
    "treacherous": "1 damage unless the victory is complete.",
    "ambush": "Initiative damage is doubled.",
    "hazardous": "Each kind of damage taken also costs 1 time.",
    "night": "The boost is reduced by the {element}'s initiative, to 0 at the least.",
    "storm": "A time penalty also does that much damage.",
    "out of time": "Time that the deck cannot pay is damage.",
}


def effect(name: str, edition: str) -> str:
    """What an ability, peril or circumstance does."""
    return _EFFECTS[name].format_map(TERMS[edition])
