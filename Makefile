# Every target makes .venv first, so Python 3.11 or later and make are all that is needed. Only web, lint and slow
# also need Node 20.19 or later.
PYTHON ?= python3
BIN := .venv/bin
# The tests start Python hundreds of times, and without cached bytecode each start compiles the whole package.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: play demo test web docs lint slow bench pins

play: .venv/installed
	$(BIN)/referee play

demo: .venv/installed
	$(BIN)/referee demo

test: .venv/installed
	$(BIN)/pytest -q -n auto --dist worksteal

# Builds the pages in web/ into referee/pages/built, which is committed.
web: node_modules/.installed
	npm run --silent build

# Writes docs/reference, which is committed.
docs: .venv/installed
	$(BIN)/python -m tools.reference

lint: .venv/installed node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

# Needs Dovecot, Postfix, PostgreSQL and Chromium; .ci/run installs them.
# Runs this commit's slice of the long sweeps. TEST_SLICE=3 chooses another, and TEST_SLICE=all runs them whole.
slow: .venv/installed node_modules/.installed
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

node_modules/.installed: package.json
	@node -e 'const [a, b] = process.versions.node.split(".").map(Number); process.exit(a * 100 + b < 2019 ? 1 : 0)' || \
	  { echo "This needs Node 20.19 or later, with npm, first on the PATH. Debian 13 has it; Debian 12 has only 18." >&2; exit 1; }
	npm install --silent --no-audit --no-fund
	touch $@
