"""The `companion` command as a process of its own, on loopback."""

import re
import subprocess
import sys
from contextlib import contextmanager

from tests.support.serving import CODE, Client

COMPANION = (sys.executable, "-m", "companion")


@contextmanager
def started(*command, **how):
    """Gives the process, and the port and the code that it printed."""
    arguments = [*map(str, command), "--host", "127.0.0.1", "--port", "0"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **how) as process:
        try:
            link = re.search(r"http://127.0.0.1:(\d+)/join/(\w+)", process.stdout.readline())
            assert link, process.communicate(timeout=10)
            yield process, int(link[1]), link[2]
        finally:
            process.kill()


@contextmanager
def serving(folder, *arguments, command=COMPANION, **how):
    with started(*command, "serve", "--data", folder, "--code", CODE, *arguments, **how) as (process, port, _):
        yield process, Client(port)
