#!/bin/sh
# Makes sure that the browser tests have what they need. A test whose tool is still missing is skipped, except in CI.

# axe-core, for the accessibility tests.
if [ ! -f .venv/axe/axe.min.js ] && command -v npm >/dev/null; then
    mkdir -p .venv/axe
    (cd .venv/axe && tar -xzf "$(npm pack --silent axe-core@4.14.1)" --strip-components=1 package/axe.min.js)
fi

# Chromium: the system's if there is one, Debian's if we may install it, or else Playwright's own.
for name in chromium chromium-browser google-chrome; do
    command -v "$name" >/dev/null && exit 0
done
if [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null; then
    apt-get update -qq &&
        DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium fonts-noto-core >/dev/null &&
        exit 0
fi
.venv/bin/playwright install chromium || echo "No Chromium could be installed: the browser tests will be skipped." >&2
