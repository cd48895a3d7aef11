"""`nnl config`: list the shipped training configs, or copy one out with the parts it imports."""

import argparse
import os
import re
from pathlib import Path

import nnl_allennlp
from nnl_allennlp.errors import InputError
from nnl_allennlp.files.output import replacing

_IMPORT = re.compile(r"""\bimport(?:str)?\s*(["'])(.+?)\1""")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", help="the config to copy; leave it out to list them")
    parser.add_argument(
        "folder", nargs="?", type=Path, default=Path(), help="where to put it (default: here)"
    )
    parser.add_argument("--force", action="store_true", help="overwrite files that differ")


def run(args: argparse.Namespace) -> int:
    shipped = config_folder()
    configs = {path.stem: path for path in sorted(shipped.glob("*.jsonnet"))}
    if args.name is None:
        for name, path in configs.items():
            print(f"{name:22} {_summary(path)}".rstrip())
        return 0
    name = args.name.removesuffix(".jsonnet")
    if name not in configs:
        raise InputError(f"There is no config {args.name!r}. Choose among {', '.join(configs)}.")
    copies = {
        args.folder / path.relative_to(shipped): path.read_bytes()
        for path in _with_imports(configs[name])
    }
    edited = [str(p) for p, content in copies.items() if p.exists() and p.read_bytes() != content]
    if edited and not args.force:
        raise InputError(
            f"Copying would overwrite your {', '.join(edited)}. Use --force, or another folder."
        )
    for path, content in copies.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as draft:
            draft.write_bytes(content)
        print(path)
    return 0


def config_folder() -> Path:
    """The configs: inside the package once it is installed, beside it in a checkout."""
    package = Path(nnl_allennlp.__file__).parent
    installed = package / "training_configs"
    return installed if installed.is_dir() else package.parent / "training_configs"


def _with_imports(config: Path) -> list[Path]:
    files = [config]
    for file in files:  # grows as imports are found
        for _, name in _IMPORT.findall(file.read_text(encoding="utf-8")):
            part = Path(os.path.normpath(file.parent / name))
            if part not in files and part.is_file():  # a comment may show an import too
                files.append(part)
    return files


def _summary(config: Path) -> str:
    """The first sentence of the comment that opens the config."""
    opening = re.match(r"(?:(?://|#).*\n)*", config.read_text(encoding="utf-8"))
    comment = " ".join(line.lstrip("/# ") for line in opening[0].splitlines()) if opening else ""
    return re.split(r"(?<!\bal)\.(?:\s|$)", comment)[0]
