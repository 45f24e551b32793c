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
