# Every target makes .venv and installs what it needs first.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: all test lint bench docs hashes

all: .venv/has-core
	$(BIN)/oddsbook build

test: .venv/has-test
	$(BIN)/pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder

lint: .venv/has-test .venv/has-lint
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/snakefmt --check Snakefile
	@# Jobs run in the package's own environment, so the call for one conda environment each is let pass.
	! $(BIN)/snakemake --lint 2>&1 | grep -E '^    \* |Error' | grep -v 'Specify a conda environment'
	$(BIN)/lint-imports

bench: .venv/has-bench
	$(BIN)/python benchmarks/yatzy.py
	$(BIN)/python benchmarks/bridge.py
	$(BIN)/python benchmarks/build.py
	$(BIN)/oddsbook build
	$(BIN)/python benchmarks/lookups.py

docs hashes: all
	$(BIN)/python -m oddsbook.publish.committed $@

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("oddsbook needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/has-%: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.$(if $(filter core,$*),,[$*])'
	$(BIN)/python -m compileall -q pipeline solvers
	@touch $@
