PYTHON ?= python3
BIN := .venv/bin
VENV := .venv/installed
FLOORS := .venv/floors

.PHONY: run test lint bench faults bots floors constraints

run: $(VENV)
	@exec $(BIN)/uno13 serve

test: $(VENV)-dev
	$(BIN)/pytest $(ARGS)

lint: $(VENV)-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	DATABASE_URL= REDIS_URL= UNO13_DATA_DIR=.venv/scratch $(BIN)/uno13 makemigrations --check --dry-run

bench: $(VENV)-dev
	$(BIN)/python -m tests.benchmarks $(ARGS)

faults: $(VENV)-dev
	$(BIN)/python -m tests.faults $(ARGS)

# Fits the weights of the `hard` bot anew.
bots: $(VENV)-dev
	$(BIN)/python -m tests.training $(ARGS)

# Tests on the lowest versions that pyproject.toml allows.
floors:
	$(PYTHON) -m venv $(FLOORS)
	$(PYTHON) tests/floors.py > $(FLOORS)/floors.txt
	$(FLOORS)/bin/pip install --quiet --disable-pip-version-check --constraint $(FLOORS)/floors.txt --editable '.[dev]'
	$(FLOORS)/bin/pytest $(ARGS)

# Pins the newest versions that pyproject.toml allows.
constraints:
	$(PYTHON) -m venv --clear .venv
	$(BIN)/pip install --quiet --editable '.[dev]'
	$(BIN)/pip freeze --exclude-editable > constraints.txt

$(VENV): pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "UNO13 needs Python 3.11 or newer: try make PYTHON=python3.11")'
	@echo "Installing into .venv; this happens once."
	@$(PYTHON) -m venv .venv
	@$(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable .
	@touch $@

$(VENV)-dev: $(VENV)
	$(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable '.[dev]'
	@touch $@
