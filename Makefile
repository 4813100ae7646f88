PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo check test lint compiled docs benchmark coverage

demo: .venv/.installed
	@sh .ci/system-packages report
	$(BIN)/reportgen run configs/screening.yaml

# The quick loop. tests/conftest.py sets the markers.
check: lint compiled
	@sh .ci/system-packages report
	$(BIN)/pytest -q -n 2 --dist loadfile -m "not (spark or browser or server or slow)"

test: lint compiled
	@sh .ci/system-packages report tests
	$(BIN)/pytest -q -n 2 --dist loadfile

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Hundreds of tests start the command. Where Python may not cache bytecode, each would compile it.
compiled: .venv/.installed-dev
	@$(BIN)/python -m compileall -q reportgen

# The reference tables, the schemas and the README's picture.
docs: .venv/.installed-dev
	@sh .ci/system-packages report tests
	$(BIN)/python docs/generate.py

benchmark: .venv/.installed-dev
	$(BIN)/python benchmarks/speed.py $(ARGS)

coverage: .venv/.installed-dev
	$(BIN)/python benchmarks/coverage.py $(ARGS)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit("reportgen needs Python 3.11 or later: make PYTHON=python3.11" if sys.version_info < (3, 11) else 0)'
	@$(PYTHON) -c 'import ensurepip' 2>/dev/null || sh .ci/system-packages venv
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet -c constraints.txt -e .
	@touch $@

.venv/.installed-dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet -c constraints.txt -e '.[dev,cloud,sql,spark]'
	@touch $@ .venv/.installed
