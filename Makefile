PYTHON ?= python3
BIN = .venv/bin

.PHONY: run test lint tables chart bench

run: .venv/.run
	@$(BIN)/baccarat-exact odds

test: .venv/.test
	$(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 --dist loadfile

lint: .venv/.test .venv/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

tables: .venv/.run
	$(BIN)/python tables/regenerate.py

chart: .venv/.report
	$(BIN)/python docs/draw_chart.py

bench: .venv/.bench
	$(BIN)/python benchmarks/run.py

$(BIN)/python:
	$(PYTHON) -m venv .venv

# Each stamp records that an extra is installed; "run" needs none.
.venv/.%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".$(if $(filter run,$*),,[$*])"
	@touch $@
