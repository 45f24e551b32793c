"""Every number that the reader decides by, with its reason."""

# Light. Levels are of 255, and gains are ratios of levels to the empty tray's.
SPECKS = 6  # so many pixels of a thumbnail make its brightest part: fewer may be a lamp's glint
BLACK = 6  # if that part is below this, not even the dice's places can be seen
DARK = 22  # up to this, their faces are lost in a sensor's noise
DIM = 50  # below this, the picture is brightened first, as the networks saw few so dim
BURNT = 250
MOSTLY_BURNT = 0.6  # the share of a picture from which pale dice vanish into their floor
DIMMER, BRIGHTER = 0.3, 1.5  # gains beyond which the light is the likeliest cause of any doubt
GLARING = 2.5  # and from which pale pips burn out, so that no reading is sure
