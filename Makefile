PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint oldest reports docs

demo: .venv/installed
	$(BIN)/waystone demo

test: .venv/installed-dev
	NUMBA_BOUNDSCHECK=1 $(BIN)/python -m waystone.games.precompiling
	$(BIN)/pytest -n 2

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

oldest:
	PYTHON=$(PYTHON) .ci/oldest

reports: .venv/installed
	for study in analyses/studies/*.toml; do \
		$(BIN)/waystone report $$study --output reports/$$(basename $$study .toml) || exit; \
	done
	for study in stand_ins keltis_openings keltis_guide labyrinth_guide; do \
		$(BIN)/python analyses/studies/$$study.py reports/$$(echo $$study | tr _ -) || exit; \
	done

docs: .venv/installed
	$(BIN)/python analyses/write_column_docs.py > docs/columns.md

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@ .venv/installed
