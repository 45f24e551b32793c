import pytest

pytest.register_assert_rewrite("tests.support")


@pytest.fixture
def serve(tmp_path):
    """Starts companions on loopback, each with a data folder of its own. See `Served` for the options."""
    from tests.support.serving import Served

    running = []

    def start(**options):
        running.append(Served(tmp_path / f"data-{len(running)}", **options))
        return running[-1]

    yield start
    for server in running:
        server.stop()


@pytest.fixture
def home(tmp_path):
    """A table and its application, with a bearer of the code to call it."""
    from tests.support.calling import Home

    opened = Home(tmp_path / "data")
    yield opened
    opened.table.close()
