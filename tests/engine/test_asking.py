import pytest

from companion.engine import Answer, Ask, IllegalAction, Key, keys_for, playout
from tests.support.playing import Story
from tests.support.survey import ASKS, KEY, NAME, NUMBER, ROW, SURVEY

OR_ENDLESS = Ask(Answer("a"), "number", "?", (Key("endless", "Endless"),), (1, 9))
OR_BLANK = Ask(Answer("a"), "name", "?", (Key("", "No name"),))
NO_KEYS = Ask(Answer("a"), "number", "?", limits=(0, 9))
MANY_KEYS = Ask(Answer("a"), "key", "?", keys_for("abcdefghijklm"))


def answer(need, value):
    return {"type": "answer", "need": need, "value": value}


@pytest.mark.parametrize(
    ("ask", "given", "taken"),
    [
        (NUMBER, 40, 40),
        (NUMBER, "12", 12),
        (OR_ENDLESS, "endless", "endless"),
        (KEY, "red", "red"),
        (ROW, ("sun", "sun", "moon", "sun"), ("sun", "sun", "moon", "sun")),
        (NAME, "  Old   Tom ", "Old Tom"),
        (NAME, 7, "7"),
        (OR_BLANK, " ", ""),
    ],
)
def test_an_answer_that_fits_is_taken_in_one_form(ask, given, taken):
    assert ask.checked(given) == taken


@pytest.mark.parametrize(
    ("ask", "given", "refusal"),
    [
        (NUMBER, 41, "Its health can be 1 to 40, not 41."),
        (NUMBER, "²", "Its health can be 1 to 40, not '²'."),
        (NUMBER, ("1",), "Its health can be 1 to 40, not ['1']."),
        (OR_ENDLESS, 0, "The answer can be 1 to 9 or endless, not 0."),
        (KEY, "Fire", "The answer can be red or blue, not 'Fire'."),
        (MANY_KEYS, "z", "The answer can be any of the keys, not 'z'."),
        (ROW, ("sun",), "The answer can be a row of 2 to 4, each sun, moon or star, not ['sun']."),
        (ROW, ("sun", "rain"), "The answer can be a row of 2 to 4, each sun, moon or star, not ['sun', 'rain']."),
        (ROW, "sun", "The answer can be a row of 2 to 4, each sun, moon or star, not 'sun'."),
        (NAME, " ", "The answer can be any name, not ''."),
    ],
)
def test_a_refusal_says_what_would_do(ask, given, refusal):
    with pytest.raises(IllegalAction) as refused:
        ask.checked(given)
    assert str(refused.value) == refusal


@pytest.mark.parametrize("ask", [*ASKS, OR_ENDLESS, OR_BLANK, NO_KEYS])
def test_every_ask_lists_answers_that_it_accepts(ask):
    assert ask.examples
    assert all(ask.checked(example.value) == example.value for example, _ in ask.examples)


@pytest.mark.parametrize("kind", ["number", "key", "row"])
def test_an_ask_that_nothing_could_answer_cannot_be_made(kind):
    with pytest.raises(ValueError, match="Nothing could answer"):
        Ask(Answer("a"), kind, "?")


def test_a_game_is_given_only_checked_answers_to_what_it_asked():
    story = Story(SURVEY, "Ana")
    with pytest.raises(IllegalAction, match=r"not being asked now\. Its health\?"):
        story.do(answer("colour", "red"))
    with pytest.raises(IllegalAction, match="1 to 40"):
        story.do(answer("health", 0))
    story.do(answer("health", "30"), answer("colour", "red"), answer("row", ["moon", "sun"]), answer("name", " Ash"))
    assert story.state.given == ((30, "red", ("moon", "sun"), "Ash"),)


def test_a_bot_can_answer_every_kind():
    *_, last = playout(SURVEY, 2, seed=1)
    assert SURVEY.result(last.state).ending == "all given"
