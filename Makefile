# Every target makes .venv first, so Python 3.11 or later and make are all that is needed.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint slow bench pins

demo: .venv/installed
	$(BIN)/referee demo

test: .venv/installed
	$(BIN)/pytest -q -n auto

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Needs Dovecot, Postfix, PostgreSQL and Chromium; .ci/run installs them.
slow: .venv/installed
	$(BIN)/pytest -q -n auto --dist loadfile -m slow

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
