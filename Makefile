PYTHON ?= python3
BIN = .venv/bin

.PHONY: run test lint tables chart screenshot bench

run: .venv/.run
	@$(BIN)/baccarat-exact odds

test: .venv/.test
	$(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 --dist loadfile \
		--no-loadscope-reorder -rfEs

lint: .venv/.test .venv/.lint node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/python docs/check_types.py
	$(BIN)/lint-imports
	npm run --silent lint

tables: .venv/.run
	$(BIN)/python tables/regenerate.py

chart: .venv/.report
	$(BIN)/python docs/draw_chart.py

screenshot: .venv/.test
	$(BIN)/python -m docs.take_screenshot

bench: .venv/.bench
	$(BIN)/python benchmarks/run.py

# Node is needed only to check the calculator's script and styles.
node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund

$(BIN)/python:
	$(PYTHON) -m venv .venv

# Each stamp records that an extra is installed; "run" needs none.
.venv/.%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".$(if $(filter run,$*),,[$*])"
	@touch $@
