"""Our own sheets for games that belong to nobody."""

from .sheet import Counter, Group, Row, Sheet, TieBreak

_NUMBERS = tuple(
    Row(name, dice=f"{face} * count({face})")
    for face, name in enumerate(("Ones", "Twos", "Threes", "Fours", "Fives", "Sixes"), start=1)
)

SHEETS = {
    "yatzy": Sheet(
        name="Yatzy",
        dice=5,
        throws=3,
        rows=(
            *_NUMBERS,
            Row("Sum", formula="above", counts=False),
            Row("Bonus", formula="if([Sum] >= 63, 50, 0)"),
            Row("One pair", dice="2 * kind(2)"),
            Row("Two pairs", dice="if(other(2, 2), 2 * kind(2) + 2 * other(2, 2), 0)"),
            Row("Three of a kind", dice="3 * kind(3)"),
            Row("Four of a kind", dice="4 * kind(4)"),
            Row("Small straight", dice="if(run = 5 and low = 1, 15, 0)"),
            Row("Large straight", dice="if(run = 5 and low = 2, 20, 0)"),
            Row("Full house", dice="if(other(3, 2), total, 0)"),
            Row("Chance", dice="total"),
            Row("Yatzy", dice="if(kind(5), 50, 0)"),
        ),
    ),
    "yacht": Sheet(
        name="Yacht",
        dice=5,
        throws=3,
        rows=(
            *_NUMBERS,
            Row("Full house", dice="if(other(3, 2), total, 0)"),
            Row("Four of a kind", dice="4 * kind(4)"),
            Row("Little straight", dice="if(run = 5 and low = 1, 30, 0)"),
            Row("Big straight", dice="if(run = 5 and low = 2, 30, 0)"),
            Row("Choice", dice="total"),
            Row("Yacht", dice="if(kind(5), 50, 0)"),
        ),
    ),
    "farkle": Sheet(
        name="Farkle",
        dice=6,
        target=10_000,
        ends="after-one-more-turn-each",
        opening=500,
        push=(
            Group("A one or a five", "if(dice = 1, 100 * count(1) + 50 * count(5), 0)"),
            Group("Three of a kind", "if(dice = 3, if(kind(3) = 1, 1000, 100 * kind(3)), 0)"),
            Group("Four or more of a kind", "if(dice > 3 and kind(dice), 1000 * (dice - 3), 0)"),
            Group("A straight", "if(run = 6, 1500, 0)"),
            Group("Three pairs", "if(pairs = 3, 1500, 0)"),
            Group("Two triples", "if(other(3, 3), 2500, 0)"),
        ),
    ),
    "pig": Sheet(name="Pig", dice=1, target=100, push=(Group("Anything but a one", "if(count(1), 0, total)"),)),
    "hearts": Sheet(name="Hearts", low_wins=True, target=100, ends="after-the-round", moon=26),
    "race": Sheet(name="Race to a target", target=10, counters=(Counter("Points", times=1),)),
    "tally": Sheet(
        name="End-of-game tally",
        rows=(Row("On the track"), Row("Cards"), Row("Goals"), Row("Leftovers"), Row("Penalties", times=-1)),
    ),
}

PRACTICE = Sheet(
    name="Example: harbour traders",
    practice=True,
    counters=(Counter("Coins", start=3),),
    rows=(
        Row("Ships", times=3),
        Row("Warehouses", times=2),
        Row("Fleet", formula="above", counts=False),
        Row("Fleet bonus", formula="if([Fleet] >= 20, 10, 0)"),
        Row("Savings", formula="[Coins] / 3"),
        Row("Loans", times=-5),
    ),
    tie_breaks=(TieBreak("Most coins", "[Coins]"),),
)
