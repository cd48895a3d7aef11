"""Settings for the whole suite: one thread, and a parse cache that is thrown away afterwards."""

import os
import tempfile

# Before torch and numpy load, and inherited by the commands that tests start.
os.environ.update(OMP_NUM_THREADS="1", MKL_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
os.environ["TOKENIZERS_PARALLELISM"] = "false"


def pytest_configure(config):
    folder = tempfile.TemporaryDirectory(prefix="nnl-test-cache-")
    config.add_cleanup(folder.cleanup)
    os.environ["NNL_CACHE"] = folder.name
