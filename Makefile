# Every target makes .venv first, so Python 3.11 or later and make are all that is needed.
PYTHON ?= python3
BIN := .venv/bin
# The tests start Python hundreds of times, and without cached bytecode each start compiles the whole package.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test lint slow bench pins

demo: .venv/installed
	$(BIN)/referee demo

test: .venv/installed
	$(BIN)/pytest -q -n auto --dist worksteal

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Needs Dovecot, Postfix, PostgreSQL and Chromium; .ci/run installs them.
# Runs this commit's slice of the long sweeps. TEST_SLICE=3 chooses another, and TEST_SLICE=all runs them whole.
slow: .venv/installed
	$(BIN)/pytest -q -n auto --dist worksteal -m slow --durations 20

bench: .venv/installed
	$(BIN)/python -m bench

# Needs uv.
pins:
	uv export --quiet --no-hashes --no-emit-project --no-header --no-annotate --all-extras -o requirements.txt
	rm -f uv.lock

.venv/installed: pyproject.toml requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet -r requirements.txt -e .
	touch $@
