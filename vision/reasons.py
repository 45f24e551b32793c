"""Why a reading is unsure, in words that tell a player what to do."""

DARK = "It is too dark to read the dice. Put a lamp on the tray."
BRIGHT = "The light is too bright to read the dice. Dim the lamp, or move it to one side."
HAND = "A hand is in the tray. Take it out."
MOVED = "The camera or the tray has moved since calibration. Put it back, or calibrate again."
BLUR = "A die is blurred. Let the dice come to rest, and check the focus."
NO_DICE = "No dice are in view."
COCKED = "A die is cocked. Lay it flat, or throw it again."
HIDDEN = "A die is half hidden. Move it into full view."
SMALL = "The dice are too small in the picture. Bring the camera closer."
UNTAUGHT = "A die shows a symbol that has not been taught. Set its face, and it is learned."
MAYBE_A_DIE = "Something in view may or may not be a die. Check the count, or clear the tray of other things."
UNCLEAR = "A die is hard to read. Check it, or move it out of glare and shadow."
CHANGING = "The dice did not read the same from frame to frame. Check them."


def wrong_count(seen: int, expected: int) -> str:
    dice = "1 die is" if seen == 1 else f"{seen} dice are"
    return f"{dice} in view, but this roll needs {expected}."


def wrong_face(face: int | str) -> str:
    return f"A die shows {face}, which this roll cannot have. Check that these are the right dice."


def untaught(faces: list[str]) -> str:
    return f"Not yet taught: {', '.join(faces)}. Set the faces, and they are learned."
