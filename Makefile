# The first of these that is Python 3.11 or newer. `make PYTHON=/path/to/python` chooses another.
PYTHON ?= $(shell for name in python3 python3.14 python3.13 python3.12 python3.11 python; do \
	$$name -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$name && break; done)
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
COMPILE := $(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate pyproject.toml

.PHONY: install install-dev demo test lint benchmark requirements
.NOTPARALLEL:

install: .venv/base.installed

install-dev: install .venv/dev.installed

demo: install
	$(BIN)/python manage.py demo $(ARGS)

test: install-dev
	$(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 --dist loadfile -rsfE $(ARGS)

lint: install-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run --settings tests.settings

benchmark: install-dev .venv/bench.installed
	$(BIN)/python -m benchmarks $(ARGS)

# Keeps each pin that still fits. `make requirements ARGS=--upgrade` takes the newest versions.
requirements: install-dev
	$(COMPILE) $(ARGS) --output-file requirements/base.txt
	$(COMPILE) $(ARGS) --output-file requirements/dev.txt --extra dev --constraint requirements/base.txt
	$(COMPILE) $(ARGS) --output-file requirements/bench.txt --extra bench --constraint requirements/dev.txt

$(BIN)/pip:
	$(or $(PYTHON),$(error Frostrank needs Python 3.11 or newer)) -m venv .venv

.venv/%.installed: requirements/%.txt | $(BIN)/pip
	@echo "Installing $< into .venv"
	@$(INSTALL) --requirement $<
	@touch $@
