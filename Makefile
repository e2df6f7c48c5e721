PYTHON ?= python3
BIN = .venv/bin

.PHONY: run test lint tables bench

run: .venv/.run
	@$(BIN)/baccarat-exact odds

test: .venv/.test
	$(BIN)/python -m pytest

lint: .venv/.test .venv/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

tables: .venv/.run
	$(BIN)/python tables/regenerate.py

bench: .venv/.bench
	$(BIN)/python benchmarks/run.py

$(BIN)/python:
	$(PYTHON) -m venv .venv

# Each stamp records that an extra is installed; "run" needs none.
.venv/.%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".$(if $(filter run,$*),,[$*])"
	@touch $@
