PYTHON ?= python3
BIN := .venv/bin

.PHONY: play test test-lowest lint bench pictures

play: .venv/.play
	@$(BIN)/kampfrunde

test: .venv/.dev
	$(BIN)/pytest -n auto --dist worksteal

# The same tests, with every dependency at the lowest version that pyproject.toml allows.
test-lowest:
	$(PYTHON) -m venv --clear .venv/lowest
	$(PYTHON) tests/lowest.py > .venv/lowest/pins.txt
	.venv/lowest/bin/pip install --quiet --disable-pip-version-check \
		--constraint .venv/lowest/pins.txt --editable '.[dev]'
	.venv/lowest/bin/pytest -n auto

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.dev
	$(BIN)/python -m tests.benchmarks

pictures: .venv/.dev
	$(BIN)/python -m docs.pictures

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/.play: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/.dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@ .venv/.play
