"""Every number that the reader decides by, with its reason. After changing one, run `benchmarks/reader.py --tuning`.

Lengths are in edges of a die, and a pair is a least and a most. The shapes of filters and views stay with their code.
"""

# Odds. Most decisions take one of these steps, whether of being a die, of a face, or of a flaw.
NEGLIGIBLE = 0.01
POSSIBLE = 0.1
MAYBE = 0.25
LIKELY = 0.5
PROBABLE = 0.7
SURE = 0.88  # a die with less confidence makes its reading unsure
PLAIN = 0.99
CERTAIN = 0.9985  # just below this, the quick judge is wrong about one face in a thousand

# The finder's scores, which are no odds: a good die gets about 0.7.
FAINT = 0.06  # worth a look where the empty tray shows a change
CLEAR = 0.14  # worth a look anywhere
WEAK = 0.25  # what the empty tray's word is worth
STRONG = 0.35  # something is here, whatever the judges say
EVEN = 0.42  # as often a die as not
FIRM = 0.55  # seldom anything but a die

# Sizes.
SMALLEST = 13  # pixels along an edge, below which pips run together
BEST_EDGE = 15.0  # pixels for the finder: small enough to be quick, and at 14 fewer rolls are read rightly
FINDABLE = 13, 32  # pixels between which it finds dice well enough to need no second search
ONE_SEARCH = 0.86, 1.4  # the same, as shares of a profile's edge
ALIKE = 0.58, 1.75  # the dice of one picture, as shares of the usual one
AT_ALL_ALIKE = 0.3, 3  # the same for one that is plain to see
DIE_SIZED = 0.75, 1.33  # a thing that may be a die which was left out
FRAMED = 0.8, 1.25  # a face that fills its crop as the judges expect
SIZE_SPREAD = 0.28  # the logarithm of a ratio of sizes that is e times less likely a die
PIP_SIZED = 0.4  # of a die, from afar

# Distances between the middles of faces.
OFF_CENTRE = 0.14  # from a crop's middle, beyond which a face is judged again
SAME_PLACE = 0.35
CROWDED = 0.45  # no two faces are closer
OVERLAPPING = 0.62  # and this close, one of two plain faces is a side
CLEAR_OF = 0.8  # a doubtful face must keep so far from a die
SHADOW = 2.2  # how far one falls

# What speaks for a die or against it: logarithms of odds, or the powers that odds are raised to.
FINDER_SAY = 4  # it sees more of the surroundings than a judge
FACE_SAY = 2.5  # a die shows some face or some flaw clearly
ODD_SIZE = 2  # at most, against a thing unlike the other dice in size
ODD_BLUR = 3.5  # outside a tray, most smears are glare or a background that is out of focus
ODD_CUT_OFF = 1.5  # the picture's edge cuts a pattern into what looks like a die
ODD_SYMBOL = 0.7, 3  # among pips: a clear one, and a faint one
KNOWN_MARK, NO_MARK = 3, 1.5  # among symbols or numerals: for what bears one, and against a faint thing that does not
QUICK_SAY = 0.08  # the share of a verdict that stays with the quick judge: too little to overrule the expert
JUDGES_SAY, COUNTERS_SAY = 0.4, 0.8  # they see the same picture, so their evidence is not simply added
SHARPER, RARER = 1.2, 1.2  # training dwells on hard dice: judges are timid about faces, and quick to say cocked

# Leans and tilts, each roughly the sine of an angle.
LEVEL = 0.13  # a tilt and the odds of being cocked, together, that need no second look
COCKED_IN_TRAY, COCKED = 0.27, 0.5  # the same for a doubt; the second holds where no profile gives the lean
FROM_ABOVE = 0.35  # the lean of a die that the camera looks down on
FROM_THE_SIDE = 0.45  # and of one whose sides can pass for its top

# The empty tray. Contrasts are logarithms of the ratio to it.
SHOWS = 0.12  # something lies here, if only a shadow
SOLID = 0.13  # a change of tint, or a brightening, that no shadow makes
BLOT = 0.4  # a patch of lamplight is fainter
SOFT = 4.2  # the slope, in contrasts over an edge, below which an outline is a blur: a token's is steeper
STRANGE_LIGHT, STRANGE_TINT = 0.55, 0.2  # what a sleeve does, and a lamp does not
SAME_VIEW, SIMILAR_VIEW = 0.7, 0.4  # correlations of edges: the camera has not moved, or may have been nudged
BARE = 0.012  # a surface with fainter edges looks the same from anywhere

# Hands.
SKIN_IN_TRAY, SKIN_ON_TABLE, SKIN = 0.1, 0.4, 0.7  # the finder's odds: in a frame, in a learned view, anywhere
FINGERS, HAND, SLEEVE = 2, 3, 7  # the dice that each covers at the least
HELD = 2.5  # from a hand, within which a die may lie in it

# Symbols, by the correlation of their ink.
UNLIKE = 0.6  # names no symbol, and alignment would not save it
SYMMETRIC = 0.88  # with itself upside down: a $ has more, and a 2 or a 5 less
AKIN = 0.75  # two dice that a player says show one symbol, and may
SAME_SYMBOL = 0.85  # two dice that do, whatever is said
FAIR = 0.92  # below this, a symbol printed larger or smaller may fit better
CLOSE = 0.94  # needs no alignment; below it, a printed frame may have matched that of another

# Light. Levels are of 255, and gains are ratios of levels to the empty tray's.
SPECKS = 6  # so many pixels of a thumbnail make its brightest part: fewer may be a lamp's glint
BLACK = 6  # if that part is below this, not even the dice's places can be seen
DARK = 22  # up to this, their faces are lost in a sensor's noise
DIM = 50  # below this, the picture is brightened first, as the networks saw few so dim
BURNT = 250
PARTLY_BURNT, MOSTLY_BURNT = 0.2, 0.6  # shares of a picture: a pale die can vanish into the floor, or all can
SAME_LIGHT = 0.85, 1.15  # gains for which the empty tray need not be lit anew
DIMMER, BRIGHTER = 0.3, 1.5  # gains beyond which the light is the likeliest cause of any doubt
GLARING, BLINDING = 2.5, 5  # and from which pale pips burn out, and then all pips

# The watcher's waits, in seconds.
BETWEEN_READS, BETWEEN_READS_IN_TURMOIL = 0.06, 0.24
REST = 0.19  # before a sure reading is offered
REST_UNSURE = 0.29  # before an unsure one is
REST_TOO_FEW = 1.0  # before one with too few dice is: the others may still be on their way
REST_UNDER_A_HAND = 4.0  # before dice are offered although a hand stays
REST_IN_A_HAND = 8.0  # or lie in it: no hand is so still for so long, so it may be none

# And what it takes for movement.
TURMOIL = 0.04  # the share of the picture that changes from frame to frame while a hand sweeps through it
SHAKE, SHAKE_TOGETHER = 0.09, 0.2  # how far dice at rest seem to move under a hand-held camera
BUMP, BUMP_TOGETHER = 0.7, 2  # and how far they are pushed without being thrown
MOST_VOTES = 7
AGREED = 0.8  # the share of those votes that a face needs


def within(value: float, span: tuple[float, float]) -> bool:
    return span[0] < value < span[1]
