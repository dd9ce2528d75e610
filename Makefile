PYTHON ?= python3
BIN := .venv/bin
WEB := clients/web
MARKS := not slow
NPM := $(shell command -v npm)

# The tests start hundreds of processes, each of which would otherwise compile everything anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run dev test test-all pytest lint web generate bench bench-scale faults

run: .venv/.run
	$(BIN)/gyoji serve $(FLAGS)

dev: .venv/.collected $(if $(NPM),$(WEB)/node_modules/.package-lock.json)

# Side by side, since each leaves a core idle at times.
test:
	@$(MAKE) --no-print-directory --jobs 3 lint web pytest

test-all:
	@$(MAKE) --no-print-directory test MARKS=

# More processes than cores, since the fault tests mostly wait.
pytest: dev
	$(BIN)/pytest --numprocesses 4 --dist loadgroup --no-loadscope-reorder -ra -m '$(MARKS)'

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/buf lint
	$(BIN)/buf format --diff --exit-code
	$(BIN)/buf breaking --against tests/released/api.binpb
	$(BIN)/python tools/generate.py --check
	$(BIN)/python tools/documents.py --check

ifdef NPM
web: .venv/.dev $(WEB)/node_modules/.package-lock.json
	cd $(WEB) && npm run --silent check && npm test --silent
else
web:
	@echo "The web client's checks need Node.js 20.19 or newer: https://nodejs.org"
	@test -z "$$CI"
endif

generate: .venv/.dev $(if $(NPM),$(WEB)/node_modules/.package-lock.json)
	$(BIN)/python tools/generate.py
	$(BIN)/python tools/documents.py
	$(if $(NPM),cd $(WEB) && npm run --silent generate && npm run --silent build)

bench: .venv/.dev
	$(BIN)/python -m tests.benchmarks.playouts sheep
	$(BIN)/python -m tests.benchmarks.playouts animals
	$(BIN)/python -m tests.benchmarks.stored
	$(BIN)/python -m tests.benchmarks.signing
	$(BIN)/python -m tests.benchmarks.load
	$(BIN)/python -m tests.benchmarks.set_up
	$(BIN)/python -m tests.benchmarks.load --omit text view
	$(BIN)/python -m tests.benchmarks.load --unary
	$(BIN)/python -m tests.benchmarks.load --db postgres
	$(BIN)/python -m tests.benchmarks.features

bench-scale: .venv/.dev
	$(BIN)/python -m tests.benchmarks.watchers
	for layout in 2 '2 --apart' 4 '4 --apart'; do \
	  $(BIN)/python -m tests.benchmarks.load --db postgres --nodes $$layout || exit; done
	$(BIN)/python -m tests.benchmarks.load --db postgres --idle
	$(BIN)/python -m tests.benchmarks.writes
	$(BIN)/python -m tests.benchmarks.costly
	$(BIN)/python -m tests.benchmarks.tables
	$(BIN)/python -m tests.benchmarks.scale
	$(BIN)/python -m tests.benchmarks.scale --db postgres

faults: .venv/.dev
	for db in sqlite postgres; do for seed in $$(seq 10); do \
	  $(BIN)/python -m tests.service.faults.trial --db $$db --seed $$seed || exit; done; done

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Gyoji needs Python 3.11 or newer: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/pip install --quiet --constraint constraints.txt --editable .
	touch $@

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/pip install --quiet --constraint constraints.txt uv
	$(BIN)/uv pip install --quiet --python .venv --constraint constraints.txt --editable '.[dev]'
	touch $@ .venv/.run

# Compiles the tests and all that they import once, which each of pytest's processes would do.
.venv/.collected: .venv/.dev
	-$(BIN)/pytest --collect-only >/dev/null
	touch $@

$(WEB)/node_modules/.package-lock.json: $(WEB)/package-lock.json
	cd $(WEB) && npm ci --no-audit --no-fund
