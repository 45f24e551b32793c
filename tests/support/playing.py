"""Short stories told to a game through the engine's public functions."""

import msgspec

from companion.engine import begin, fields_of, plain, play, questions, read_action, sentences


class Story:
    """One game under way. Actions are given as the API takes them."""

    def __init__(self, game, *players, seed=0, pack=None, **options):
        self.game = game
        self.position = begin(game, players, options, seed, pack)
        self.events = list(self.position.events)

    def do(self, *actions, seat=None):
        for action in actions:
            self.position = play(self.game, self.position, read_action(self.game, action), seat)
            self.events += self.position.events
        return self

    def correct(self, field, new):
        (found,) = (each for each in fields_of(self.game, self.state) if each.name == field)
        return self.do({"type": "correct", "field": field, "old": plain(found.read(self.state)), "new": new})

    def offered(self, seat):
        question = self.questions.get(seat)
        return [plain(choice.action) for choice in question.offered] if question else []

    def seen_by(self, *seats):
        return plain(self.game.view(self.state, frozenset(seats)))

    @property
    def state(self):
        return self.position.state

    @property
    def view(self):
        return self.seen_by(*range(len(self.state.names)))

    @property
    def questions(self):
        return questions(self.game, self.state)

    @property
    def result(self):
        result = self.game.result(self.state)
        return result and msgspec.structs.asdict(result)

    @property
    def log(self):
        return sentences(self.game, self.events, self.state.names, frozenset(range(len(self.state.names))))


RANDOM = {"type": "random"}


def roll(*dice):
    return {"type": "roll", "dice": list(dice)}
