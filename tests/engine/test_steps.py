import pytest

from companion.engine import Event, State, Step, without


class Joined(Event, frozen=True):
    name: str


def join(state, name):
    return Step(State(names=(*state.names, name)), (Joined(name),))


def test_a_following_step_starts_from_the_first_and_is_told_after_it():
    both = join(State(names=()), "Ana").then(lambda state: join(state, "Bo"))
    assert both == Step(State(names=("Ana", "Bo")), (Joined("Ana"), Joined("Bo")))


@pytest.mark.parametrize(("thing", "left"), [(1, (2, 1)), (2, (1, 1)), (3, (1, 2, 1))])
def test_without_takes_away_one_copy_at_most(thing, left):
    assert without((1, 2, 1), thing) == left
