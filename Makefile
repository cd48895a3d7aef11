# make demo    train a small prover and print its proofs; then, with no training, prove a pair
#              and check a chat model's answer against a document
# make test    run the tests; PYTEST_ARGS is passed to pytest
# make lint    run ruff, the import contracts and mypy
# make setup   only build the environment, which every other target does when it has to

# Python 3.10 gets AllenNLP's own pins, and 3.11 to 3.13 current libraries. The first that works
# is taken, unless PYTHON names one.
PYTHON ?= python3.11 python3.12 python3.13 python3.10 python3 python \
	$(wildcard $(HOME)/.pyenv/versions/3.1[1-3].*/bin/python $(HOME)/.pyenv/versions/3.10.*/bin/python)
IS_SUPPORTED := import ensurepip, sys; sys.exit(not (3, 10) <= sys.version_info < (3, 14))
NO_PYTHON := Found no Python 3.10 to 3.13 with its venv module. Install one, for example with \
	'apt install python3-venv', 'brew install python@3.13' or 'pyenv install 3.13'. \
	If it is not on the path, name it: make PYTHON=/path/to/python3.13
VENV ?= .venv
DEMO ?= runs/demo
DEMO_PAIRS ?= 4000
DEMO_DEV_PAIRS ?= 500

BIN := $(VENV)/bin
ARCHIVE := $(DEMO)/model/model.tar.gz
ALLENNLP := ALLENNLP_LOG_LEVEL=WARNING $(BIN)/allennlp
# Python 3.10 cannot load the judge, so there the rules answer alone.
JUDGE = $(shell $(BIN)/python -c \
	'from nnl_allennlp.judges.loading import is_old_stack; print("--judge none" * is_old_stack())')

.PHONY: setup demo test lint

setup: $(VENV)/.installed
	$(BIN)/nnl setup

$(VENV)/.installed: setup.py
	@test -x $(BIN)/pip && exit; \
	for python in $(PYTHON); do \
		$$python -c '$(IS_SUPPORTED)' 2>/dev/null || continue; \
		echo "$$python -m venv $(VENV)"; exec $$python -m venv $(VENV); \
	done; \
	echo "$(NO_PYTHON)" >&2; exit 1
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
	@echo "The model is $(ARCHIVE). Try it on your own pairs with nnl explain or nnl predict."
	@echo "nnl prove and nnl verify need no model of your own: rules go first, then a pretrained judge."
	$(BIN)/nnl prove $(JUDGE) "No nurse signed the form." "No nurse put her name on the form."
	cat examples/label.md examples/answer.md
	$(BIN)/nnl verify $(JUDGE) examples/label.md examples/answer.md

test: setup
	$(BIN)/python -m pytest $(PYTEST_ARGS)

lint: $(VENV)/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-cache
	$(BIN)/mypy nnl_allennlp $(wildcard benchmarks)
