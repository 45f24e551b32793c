import pytest
from playwright.sync_api import Error, sync_playwright

from tests.support.phones import Phone, launch
from tests.support.tools import needed


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        try:
            chromium = launch(playwright.chromium)
        except Error:
            needed(None, "Chromium")
        yield chromium
        chromium.close()


@pytest.fixture
def phone(browser, serve):
    """Joins phones to a server. A script error, a 500 or a breach of the content policy on any fails the test."""
    phones = []

    def join(server, **screen):
        phones.append(Phone(browser, server, **screen))
        return phones[-1]

    yield join
    for each in phones:
        each.context.close()
    assert [fault for each in phones for fault in each.faults] == []
