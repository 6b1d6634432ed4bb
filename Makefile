PYTHON ?= python3
BIN = .venv/bin

.PHONY: demo test lint

demo: .venv/core
	$(BIN)/python example_project/run_demo.py

test: .venv/test
	$(BIN)/python -m pytest -n auto

lint: .venv/lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy example_project

.venv/core: setup.cfg
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/test .venv/lint: .venv/core
	$(BIN)/python -m pip install --quiet --editable ".[$(@F)]"
	touch $@
