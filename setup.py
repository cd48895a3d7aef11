import re
from pathlib import Path

from setuptools import find_packages, setup

# Python 3.10: AllenNLP with its own pins. The bounds on Google's libraries are the last releases
# that accept its protobuf; without them pip tries dozens of newer ones first.
ALLENNLP_PINS = [
    "allennlp==2.10.1",
    "numpy<1.24",
    "spacy>=3.3,<3.4",
    "google-api-core<2.30",
    "googleapis-common-protos<1.74",
    "proto-plus<1.27.2",
]

# Python 3.11 to 3.13: AllenNLP's dependencies, up to the releases that CI has tested. Its pins
# exclude these, so AllenNLP itself goes in afterwards: pip install --no-deps allennlp==2.10.1
CURRENT = [
    "torch>=2.9,<2.15",
    "torchvision>=0.24,<0.30",
    "spacy>=3.8,<3.9",
    "transformers>=4.44,<4.50",
    "huggingface-hub<1",
    "cached-path>=1.6,<2",
    "fairscale>=0.4.6,<0.5",
    "numpy<3",
    "base58<3",
    "dill<0.5",
    "filelock<4",
    "h5py<4",
    "jsonnet<0.23",
    "lmdb<4",
    "protobuf<8",
    "sacremoses<0.3",
    "scikit-learn<2",
    "scipy<2",
    "sentencepiece<0.3",
    "tensorboardX<3",
    "termcolor<4",
    "traitlets<6",
    "typer<1",
    "wandb<0.33",
]

BOTH = [
    "beautifulsoup4>=4.12,<5",
    "charset-normalizer>=3,<4",
    "conda-package-streaming>=0.9,<0.14",
    "flask>=3,<4",
    "ftfy>=6.2,<7",
    "jinja2>=3,<4",
    "json-stream>=2.4,<3",
    "mammoth>=1.11,<2",
    "markdown-it-py>=3,<5",
    "matplotlib>=3.6,<4",
    "more-itertools>=8.12,<12",
    "nltk>=3.8,<3.11",
    "openpyxl>=3.1,<4",
    "pint>=0.23,<0.26",
    "pypdfium2>=4.30,<6",
    "pytest>=7,<10",  # the `allennlp` command imports it
    "python-dateutil>=2.8,<5",
    "requests>=2.28,<3",
    "threadpoolctl>=3,<4",
    "tqdm>=4.62,<5",
    "waitress>=3.0.1,<4",
    "xopen>=2,<3",
]

DATA_KINDS = ["tsv", "txt", "json", "jsonl", "jsonnet", "libsonnet", "html", "css", "js"]

HERE = Path(__file__).parent
README = HERE / "README.md"

setup(
    name="nnl_allennlp",
    version=re.findall(r'__version__ = "(.+)"', (HERE / "nnl_allennlp/__init__.py").read_text())[0],
    description="Neural natural logic for AllenNLP: inference with a checkable proof",
    long_description=README.read_text(encoding="utf-8") if README.exists() else "",
    long_description_content_type="text/markdown",
    author="the nnl_allennlp authors",
    license="Apache-2.0",
    python_requires=">=3.10,<3.14",
    packages=[*find_packages(include=["nnl_allennlp*"]), "nnl_allennlp.training_configs"],
    package_dir={
        "nnl_allennlp": "nnl_allennlp",
        "nnl_allennlp.training_configs": "training_configs",
    },
    package_data={"": [f"**/*.{kind}" for kind in DATA_KINDS]},
    include_package_data=False,
    install_requires=[
        *(f"{requirement}; python_version < '3.11'" for requirement in ALLENNLP_PINS),
        *(f"{requirement}; python_version >= '3.11'" for requirement in CURRENT),
        *BOTH,
    ],
    extras_require={
        "dev": [
            "hypothesis>=6,<7",
            "import-linter>=2.3,<2.6",
            "mypy>=2.5,<2.6",
            "playwright>=1.40,<2",
            "pytest-xdist>=3,<4",
            "ray[data]>=2.61,<2.62; python_version == '3.11'",  # for one example of the manual
            "ruff>=0.17,<0.18",
        ]
    },
    entry_points={
        "console_scripts": ["nnl = nnl_allennlp.cli.main:main"],
        "spacy_factories": [
            "nnl_polarity = nnl_allennlp.language.marking.spacy_component:PolarityComponent"
        ],
    },
)
