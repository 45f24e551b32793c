PYTHON ?= python3
BIN := .venv/bin

.PHONY: run demo test lint

run: .venv/installed
	$(BIN)/companion serve $(ARGS)

demo: .venv/installed
	$(BIN)/companion demo $(ARGS)

test: .venv/tools browser
	$(BIN)/pytest -n auto --maxprocesses 4 $(ARGS)

lint: .venv/tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

.venv/installed: pyproject.toml
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	touch $@

# picamera2 is only read, to check our stand-in against it, so it needs none of its dependencies.
.venv/tools: .venv/installed
	$(BIN)/pip install --quiet --editable '.[dev]'
	$(BIN)/pip install --quiet --no-deps picamera2
	touch $@

.PHONY: browser
browser: .venv/tools
	@sh tests/get-browser.sh

# The tests on Debian's own OpenCV, NumPy and gpiozero, in a venv made as on a Pi.
.PHONY: test-debian
test-debian: browser
	rm -rf .venv-debian
	install/make-venv.sh .venv-debian '.[dev]'
	.venv-debian/bin/pip uninstall --quiet --yes opencv-python-headless table-companion
	.venv-debian/bin/pip install --quiet --no-deps picamera2 --editable .
	.venv-debian/bin/python -c 'import cv2, numpy, gpiozero; print(*(each.__file__ for each in (cv2, numpy, gpiozero)))'
	.venv-debian/bin/pytest -n auto --maxprocesses 4 $(ARGS)
