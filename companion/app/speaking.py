"""The machine's own speaker, joined to what the table says."""

import logging
import threading
from contextlib import suppress

from companion.table import Refusal, Table
from hardware import Speaker


class Speaking:
    """It is silent unless the table has chosen the speaker."""

    def __init__(self, table: Table, speaker: Speaker) -> None:
        self._table, self._speaker = table, speaker
        self._thread = threading.Thread(target=self._follow, name="voice", daemon=True)
        self._thread.start()

    def close(self) -> None:
        """Once the table's changes have closed."""
        self._thread.join()
        self._speaker.hush()

    def _follow(self) -> None:
        changes, spoken = self._table.changes, None
        while not changes.closed:
            mark = changes.mark
            with suppress(Refusal):
                tray = self._table.controls.snapshot()
                said = tray.say if tray.voice.source == "speaker" else None
                if (said.id if said else None) != spoken:
                    spoken = said.id if said else None
                    self._say(said.text if said else None)
            changes.wait(mark, 5)

    def _say(self, text: str | None) -> None:
        try:
            self._speaker.say(text) if text else self._speaker.hush()
        except OSError as error:
            logging.getLogger(__name__).warning("The speaker is silent: %s", error)
