# make demo    train a prover on a generated corpus, evaluate it and print a few proofs
# make test    run the tests; PYTEST_ARGS is passed to pytest
# make lint    run ruff and mypy
# make setup   only build the environment, which every other target does when it has to

# Python 3.10 gets AllenNLP's own pins, and Python 3.11 current libraries.
PYTHON ?= $(shell python3.11 -c '' 2>/dev/null && echo python3.11 || echo python3)
VENV ?= .venv
DEMO ?= runs/demo
DEMO_PAIRS ?= 4000
DEMO_TEST_PAIRS ?= 500

BIN := $(VENV)/bin
ALLENNLP := ALLENNLP_LOG_LEVEL=WARNING $(BIN)/allennlp

.PHONY: setup demo test lint

setup: $(VENV)/.installed
	$(BIN)/nnl setup

$(VENV)/.installed: setup.py
	test -x $(BIN)/pip || $(PYTHON) -m venv $(VENV)
	$(BIN)/pip install $(PIP_ARGS) -e '.[dev]'
	$(BIN)/pip install $(PIP_ARGS) --no-deps allennlp==2.10.1
	touch $@

demo: setup

test: setup
	$(BIN)/python -m pytest $(PYTEST_ARGS)

lint: $(VENV)/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy nnl_allennlp $(wildcard benchmarks)
