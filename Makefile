# make demo    train a prover on a generated corpus, evaluate it and print a few proofs
# make test    run the tests; PYTEST_ARGS is passed to pytest
# make lint    run ruff, the import contracts and mypy
# make setup   only build the environment, which every other target does when it has to

# Python 3.10 gets AllenNLP's own pins, and Python 3.11 current libraries.
PYTHON ?= $(shell python3.11 -c '' 2>/dev/null && echo python3.11 || echo python3)
VENV ?= .venv
DEMO ?= runs/demo
DEMO_PAIRS ?= 4000
DEMO_DEV_PAIRS ?= 500

BIN := $(VENV)/bin
ARCHIVE := $(DEMO)/model/model.tar.gz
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
	@mkdir -p $(DEMO)
	$(BIN)/nnl generate monotonicity -o $(DEMO)/train.jsonl --count $(DEMO_PAIRS) \
		--validation $(DEMO)/dev.jsonl --validation-count $(DEMO_DEV_PAIRS)
	$(ALLENNLP) train training_configs/demo.jsonnet -s $(DEMO)/model --force \
		-o '{"train_data_path": "$(DEMO)/train.jsonl", "validation_data_path": "$(DEMO)/dev.jsonl"}'
	$(ALLENNLP) evaluate $(ARCHIVE) $(DEMO)/dev.jsonl --output-file $(DEMO)/metrics.json
	@cat $(DEMO)/metrics.json; echo
	$(BIN)/nnl explain $(ARCHIVE) "No animals sleep." "No cats sleep."
	$(BIN)/nnl explain $(ARCHIVE) "Every dog chased a small cat." "Every poodle chased an animal."
	$(BIN)/nnl explain $(ARCHIVE) "She left without a coat." "She left without clothing."
	@echo "The model is $(ARCHIVE). Try it on your own pairs with nnl explain or nnl predict."

test: setup
	$(BIN)/python -m pytest $(PYTEST_ARGS)

lint: $(VENV)/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-cache
	$(BIN)/mypy nnl_allennlp $(wildcard benchmarks)
