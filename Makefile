PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready

.PHONY: all proof setup test test-slow test-default lint bench lock

all: $(READY)
	$(BIN)/snakemake --cores all

proof: $(READY)
	$(BIN)/snakemake --cores all --configfile config/examples/full-proof.yaml

setup: $(READY)

$(READY): requirements.lock pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "guesslab needs Python 3.11 or later; try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --requirement requirements.lock
	$(BIN)/python -m pip install --quiet --no-deps --no-build-isolation --editable .
	$(BIN)/python -m compileall -q src
	touch $@

test: $(READY)
	$(BIN)/python -m pytest --numprocesses 2 --dist worksteal

test-slow: all
	$(BIN)/python -m pytest --numprocesses 2 -m slow

test-default: all
	$(BIN)/python -m pytest --numprocesses 2 --dist loadfile -m 'default_run or browser or long'

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/snakefmt --check Snakefile workflow config tests
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(READY)
	$(BIN)/python -m benchmarks $(ARGS)

# Needs uv. Versions only: the user's own index settings decide where they come from.
lock:
	uv pip compile --quiet --universal --python-version 3.11 --all-extras --no-header --no-annotate \
		pyproject.toml --output-file requirements.lock
