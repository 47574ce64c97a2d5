PYTHON ?= python3
BIN := .venv/bin

.PHONY: report stub test lint lean bench soak

report: .venv/core
	$(BIN)/relsub check --report reports
	$(BIN)/relsub export reports --lean reports/theorems.lean --force

stub: .venv/core
	$(BIN)/python -m tests.stub

test: .venv/dev
	$(BIN)/pytest -n 2

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# The tests use the Lean that LEAN names, or else the one installed here.
lean: .venv/dev $(if $(LEAN),,.lean/bin/lean)
	$(BIN)/pytest tests/lean/test_bundled_export.py

.lean/bin/lean:
	micromamba create -y --quiet -p "$(CURDIR)/.lean" -c conda-forge lean4=4.33.0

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
