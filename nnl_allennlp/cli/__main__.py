"""`python -m nnl_allennlp.cli` is the `nnl` command."""

import sys

from nnl_allennlp.cli.main import main

# `--include-package nnl_allennlp` imports every module, this one too.
if __name__ == "__main__":
    sys.exit(main())
