PYTHON ?= python3
BIN := .venv/bin
NODE_TOOLS := node_modules/.package-lock.json

.PHONY: run demo test lint

run: .venv/installed
	$(BIN)/companion serve $(ARGS)

demo: .venv/installed
	$(BIN)/companion demo $(ARGS)

test: .venv/tools browser
	$(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal $(ARGS)

lint: .venv/tools $(NODE_TOOLS)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	for platform in linux darwin win32; do $(BIN)/mypy --platform $$platform || exit; done
	$(BIN)/lint-imports
	node_modules/.bin/biome check --error-on-warnings
	node_modules/.bin/tsc
	node tests/old-browsers.js

.venv/installed: pyproject.toml
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	touch $@

# picamera2 is only read, to check our stand-in against it, so it needs none of its dependencies.
.venv/tools: .venv/installed
	$(BIN)/pip install --quiet --editable '.[dev]'
	$(BIN)/pip install --quiet --no-deps picamera2
	touch $@

$(NODE_TOOLS): package.json package-lock.json
	npm ci --no-audit --no-fund

# Without npm there is no axe-core, and the accessibility tests are skipped.
.PHONY: browser
browser: .venv/tools $(if $(shell command -v npm),$(NODE_TOOLS))
	@sh tests/get-browser.sh

# The real install on an emulated machine. It needs root, mmdebstrap, apt-utils and qemu-system-x86, and over an hour.
SUITE ?= trixie
.PHONY: test-appliance
test-appliance: .venv/tools
	APPLIANCE=$(SUITE) $(BIN)/pytest -x -v tests/appliance $(ARGS)

# The tests on Debian's own OpenCV, NumPy and gpiozero, in a venv made as on a Pi.
.PHONY: test-debian
test-debian: browser
	rm -rf .venv-debian
	install/make-venv.sh .venv-debian '.[dev]'
	.venv-debian/bin/pip uninstall --quiet --yes opencv-python-headless table-companion
	.venv-debian/bin/pip install --quiet --no-deps picamera2 --editable .
	.venv-debian/bin/python -c 'import cv2, numpy, gpiozero; print(*(each.__file__ for each in (cv2, numpy, gpiozero)))'
	.venv-debian/bin/pytest -n auto --maxprocesses 4 --dist worksteal $(ARGS)
