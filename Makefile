PYTHON ?= python3
BIN := .venv/bin
# The known answers, the rules, the searches against unpruned ones, and the stored files.
QUICK_TESTS := tests/test_expected.py tests/stored tests/games/compiled tests/games/keltis tests/games/labyrinth \
	tests/games/test_conformance.py

.PHONY: demo test quick slow exhaustive lint oldest newest-numba windows reports generated

demo: .venv/installed
	$(BIN)/waystone demo

test: .venv/installed-dev
	NUMBA_BOUNDSCHECK=1 $(BIN)/python -m waystone.games.precompiling
	$(BIN)/pytest -n 2

quick: .venv/installed-dev
	NUMBA_BOUNDSCHECK=1 $(BIN)/python -m waystone.games.precompiling
	$(BIN)/pytest -n 2 $(QUICK_TESTS)

slow: .venv/installed-dev
	NUMBA_BOUNDSCHECK=1 $(BIN)/python -m waystone.games.precompiling
	$(BIN)/pytest -n 2 -m 'slow and not exhaustive'

exhaustive: .venv/installed-dev
	NUMBA_BOUNDSCHECK=1 $(BIN)/python -m waystone.games.precompiling
	$(BIN)/pytest -n 2 -m exhaustive

lint: .venv/installed-dev node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	npm run --silent lint

oldest:
	PYTHON=$(PYTHON) .ci/oldest

newest-numba:
	PYTHON=$(PYTHON) .ci/newest-numba

windows: .venv/installed-dev
	.ci/windows

reports: .venv/installed
	for study in analyses/studies/*.toml; do \
		$(BIN)/waystone report $$study --output reports/$$(basename $$study .toml) || exit; \
	done
	for study in calibration fair_seats keltis_guide keltis_hands keltis_openings labyrinth_guide luck_and_skill stand_ins; do \
		$(BIN)/python analyses/studies/$$study.py reports/$$(echo $$study | tr _ -) || exit; \
	done
	$(BIN)/python analyses/write_report_index.py

generated: .venv/installed
	$(BIN)/python tools/generate.py
	$(BIN)/python tools/catalogues.py

node_modules/.package-lock.json: package-lock.json
	npm ci --silent

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@ .venv/installed
