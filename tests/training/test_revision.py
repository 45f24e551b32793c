from collections import Counter
from itertools import count, islice

import numpy as np

from training.revision import Revision, twice


def test_what_went_badly_comes_more_often_and_nothing_is_forgotten():
    revision = Revision(np.random.default_rng(0))
    revision.add(2, loss=0.1)
    revision.add(1, loss=0.1)
    for _ in range(20):
        revision.note([0, 1, 2], np.array([0, 0.6, 50]))
    easy, hard, hopeless = map(Counter(revision.draw(10_000)).get, range(3))
    assert 0 < easy < hard / 8
    assert hopeless < 1.2 * hard


def test_each_batch_comes_again_mirrored():
    numbers = count()
    stream = twice(lambda: ([next(numbers)], ["plain"]), lambda _: ["mirrored"])
    assert [parts for (number,), parts in islice(stream, 300) if number == 7] == [["plain"], ["mirrored"]]
