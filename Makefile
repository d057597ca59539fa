PYTHON ?= python3
BIN := .venv/bin
# Tests of servers and browsers wait a good deal, so three keep two cores busy.
WORKERS ?= 3
PYTEST := $(BIN)/pytest -n $(WORKERS) --dist worksteal
# For example: make run ARGS="--lan", or make test ARGS="tests/rules".
ARGS ?=
# Each run would otherwise compile the source and the tests again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test drills check bench

run: .venv/installed
	$(BIN)/dob serve --demo $(ARGS)

test: .venv/installed-dev
	$(PYTEST) -m "not drill" $(ARGS)

drills: .venv/installed-dev
	$(PYTEST) -m drill $(ARGS)

check: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/djlint templates --check --lint
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m django makemigrations --check --dry-run --settings tests.settings

bench: .venv/installed-dev
	$(BIN)/python -m tests.benchmarks $(ARGS)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "dob needs Python 3.11 or later. Try: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt -e .
	@touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt -e ".[dev]"
	@touch $@ .venv/installed
