PYTHON ?= python3
BIN := .venv/bin

.PHONY: report stub test lint bench soak

report: .venv/core
	$(BIN)/relsub check --report reports

stub: .venv/core
	$(BIN)/python -m tests.stub

test: .venv/dev
	$(BIN)/pytest -n 2

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/bench
	$(BIN)/python -m benchmarks $(AREAS)

soak: .venv/dev
	$(BIN)/python -m tests.soak $(CLAIMS)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/core: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/dev .venv/bench: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[$(@F)]'
	touch $@ .venv/core
