#!/bin/sh
# Makes sure that the browser tests have a browser. Without one they are skipped, except in CI.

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
