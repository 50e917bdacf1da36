PYTHON ?= python3
MARKERS ?= not slow
BIN := .venv/bin
INSTALLED := .venv/.installed

.DEFAULT_GOAL := help
.PHONY: help install nightly cases doctor clean docs lint test test-fast coverage bench soak

help: ## List the targets
	@printf '  make %-14s %s\n' 'repro-<case>' 'Run a case [RELEASE=spec] [RUNS=n]'
	@awk -F ':.*## ' '/^[a-z].*## / { printf "  make %-14s %s\n", $$1, $$2 }' Makefile

install: $(INSTALLED) ## Create .venv/bin/batchlab; every other target does so when needed

$(INSTALLED): pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "batchlab needs Python 3.11 or later: make PYTHON=python3.11 ...")'
	@echo "Installing batchlab into .venv (once; about a minute)" >&2
	@$(PYTHON) -m venv .venv >&2
	@$(BIN)/pip install --quiet --no-compile --editable '.[dev]' >&2
	@# pip would compile Ansible's collections too: thousands of modules, of which a handful are used.
	@$(BIN)/python -m compileall -qq -j 0 -x 'ansible_collections|ansible_test|/mypyc?/' .venv/lib lab || true
	@touch $@

# Not a pattern rule, since those never match the slashes in the path of a case file.
# The values reach the shell as variables, never as part of the command's text.
REPROS := $(sort $(patsubst %.yaml,repro-%,$(notdir $(wildcard cases/*/*.yaml))) $(filter repro-%,$(MAKECMDGOALS)))
.PHONY: $(REPROS)
$(REPROS): export CASE = $(@:repro-%=%)
$(REPROS): $(INSTALLED)
	@$(BIN)/batchlab repro "$$CASE" $${RELEASE:+--release "$$RELEASE"} $${RUNS:+--runs "$$RUNS"}

nightly: $(INSTALLED) ## Run the catalog and the suite on today's releases, and say what is new [HUNT=minutes] [JOBS=n] [ACCEPTED=file]
	@$(BIN)/batchlab nightly $${JOBS:+--jobs "$$JOBS"} $${HUNT:+--hunt "$$HUNT"} $${ACCEPTED:+--accepted "$$ACCEPTED"}

cases: $(INSTALLED) ## List the cases
	@$(BIN)/batchlab cases

doctor: $(INSTALLED) ## Say what this machine lacks
	@$(BIN)/batchlab doctor

clean: $(INSTALLED) ## Remove the pools that were left up
	@$(BIN)/batchlab clean

docs: $(INSTALLED) ## Build the manual into site/; `.venv/bin/mkdocs serve` shows it with its search
	$(BIN)/mkdocs build --strict

lint: $(INSTALLED) ## Run ruff, mypy and import-linter
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy --strict
	$(BIN)/lint-imports --no-logo

test: $(INSTALLED) ## Run the tests, on real pools too, but for the slow ones [MARKERS=slow]
	$(BIN)/pytest --require-engine --numprocesses 4 --dist worksteal -m '$(MARKERS)'

test-fast: $(INSTALLED) ## Run the tests that need no engine
	@echo 'The tests that start real pools are deselected, since they need an engine. `make test` runs them.'
	$(BIN)/pytest -m 'not engine'

coverage: $(INSTALLED) ## Check that the tests without an engine cover trial/ and upgrade/
	$(BIN)/pytest -m 'not engine' --cov=lab/trial --cov=lab/upgrade --cov-report=
	@for name in trial upgrade; do $(BIN)/coverage report --include="lab/$$name/*" --fail-under=85 || exit; done

bench: $(INSTALLED) ## Measure speed and memory against their targets; needs an idle machine
	@status=0; for name in start guest clock catalog cluster components scale triage bundle compare replay; do $(BIN)/python bench/$$name.py || status=1; done; exit $$status

soak: $(INSTALLED) ## Interrupt every stage, signal every daemon, run the catalog with every core busy, and the slow tests
	@status=0; for name in faults sweep soak; do $(BIN)/python bench/$$name.py || status=1; done; \
	$(BIN)/pytest --numprocesses 2 -m slow || status=1; exit $$status
