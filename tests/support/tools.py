import os

import pytest


def needed(found, name):
    """Gives what was found. Without it the test is skipped, except in CI, which installs everything."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
    return found
