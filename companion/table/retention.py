"""Which of many copies to keep: the latest few, and further back one an hour, one a day and one a month."""

from collections.abc import Mapping

#: By the length of a timestamp's start that names the period. Only periods that have a copy count, so a clock
#: that jumps, or a table that is left in the cupboard, costs nothing.
_PERIODS = {len("2026-01-31T20"): 6, len("2026-01-31"): 14, len("2026-01"): 12}


def worth_keeping(made: Mapping[int, str], latest: int) -> set[int]:
    """Of copies that are numbered in the order in which they were made."""
    newest_first = sorted(made, reverse=True)
    kept = set(newest_first[:latest])
    for length, periods in _PERIODS.items():
        last_of: dict[str, int] = {}
        for number in newest_first:
            last_of.setdefault(made[number][:length], number)
        kept.update(list(last_of.values())[:periods])
    return kept
