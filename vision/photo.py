"""Photographs for a process that runs for weeks: one at a time, and each gives its memory back.

Decoding takes most of it, and happens in a child process, whose end frees everything and whose crash harms nobody.
Reading happens on one thread, because malloc keeps a heap for each thread that has ever held a picture.
"""

import json
import logging
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import IO, TypeVar

import cv2

from vision import decoder
from vision.decoder import DAMAGED, NO_MEMORY, OUT_OF_MEMORY, Decoded, PictureError
from vision.memory import give_back, memory_at_hand
from vision.networks import Array
from vision.picture import as_array

T = TypeVar("T")
log = logging.getLogger(__name__)

_DECODER = (sys.executable, "-P", decoder.__file__)
_PATIENCE = 90  # seconds; a page waits 120 for its answer
_ITS_OWN = 15_000_000  # bytes that the child takes before it has opened anything
_KILLED = -9  # as by Linux, when memory runs out
_WORKER = ThreadPoolExecutor(1, "photo")


def with_photo(file: IO[bytes], use: Callable[[Array], T]) -> T:
    """What `use` makes of the picture that `open_picture` would give, which it may not change. Or `PictureError`."""
    try:
        turn = _WORKER.submit(_in_turn, file, use)
    except RuntimeError as error:  # no memory for the thread's stack
        raise PictureError(NO_MEMORY) from error
    return turn.result()


def _in_turn(file: IO[bytes], use: Callable[[Array], T]) -> T:
    try:
        return use(as_array(_decode_apart(file)))
    except (MemoryError, cv2.error) as error:
        if OUT_OF_MEMORY.search(repr(error)):
            raise PictureError(NO_MEMORY) from error
        raise
    finally:
        give_back()


def _decode_apart(file: IO[bytes]) -> Decoded:
    try:
        child = _run(file)
    except subprocess.TimeoutExpired as error:
        raise PictureError("The picture takes too long to open. Take it at a lower resolution.") from error
    except OSError as error:
        raise PictureError(f"The picture cannot be opened: {(error.strerror or str(error)).lower()}.") from error
    if child.returncode:
        last_words = child.stderr.decode(errors="replace")
        log.warning("Decoding a photograph ended with status %d. %s", child.returncode, last_words)
        raise PictureError(NO_MEMORY if child.returncode == _KILLED or OUT_OF_MEMORY.search(last_words) else DAMAGED)
    line, _, pixels = child.stdout.partition(b"\n")
    if isinstance(head := json.loads(line), str):
        raise PictureError(head)
    width, height, scale = head
    return Decoded(width, height, scale, pixels)


def _run(stream: IO[bytes]) -> subprocess.CompletedProcess[bytes]:
    with tempfile.TemporaryFile() as file:
        shutil.copyfileobj(stream, file)
        file.seek(0)
        return subprocess.run(
            [*_DECODER, str(memory_at_hand() - _ITS_OWN)],
            stdin=file,
            capture_output=True,
            timeout=_PATIENCE,
            env=os.environ | {"MALLOC_ARENA_MAX": "1"},  # or each of libheif's threads takes 64 MB of addresses
        )
