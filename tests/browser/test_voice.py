"""A screen as the table's voice. Headless Chromium has no voices, so its `speak` and `cancel` are recorded."""

from tests.support.playing import roll
from tests.support.serving import until

RECORDING = """
  const note = (what) => (sessionStorage.noted = JSON.stringify([...JSON.parse(sessionStorage.noted ?? "[]"), what]));
  speechSynthesis.speak = (utterance) => (note(utterance.text), utterance.onstart());
  speechSynthesis.cancel = () => note(null);
"""


def noted(screen):
    return screen.page.evaluate("JSON.parse(sessionStorage.noted ?? '[]')")


def test_the_chosen_screen_says_each_thing_once_and_cuts_off_what_is_out_of_date(serve, phone):
    server = serve()
    game_id = server.start("deep-sea", "Ana", "Bo")
    screen, other = phone(server), phone(server)
    for each in (screen, other):
        each.context.add_init_script(RECORDING)
        each.open(f"/games/{game_id}")
    screen.tap("Speak from this screen")
    server.act(game_id, roll(1, 2))
    line = "One and two. Swim three. Take it, or leave?"
    until(lambda: noted(screen) == [None, "Ana. Air twenty-five. Roll.", None, line])
    other.tap("Bo", within="#seats")
    screen.catch_up().open(f"/games/{game_id}")
    assert (len(noted(screen)), noted(other)) == (4, [])
    other.tap("Say it again")
    until(lambda: noted(screen)[4:] == [None, "One and two. Swim three. Ana. Take it, or leave?"])
