"""Writing a file whole or not at all, and never over an input."""

from __future__ import annotations

import os
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TextIO, cast

from nnl_allennlp.errors import InputError
from nnl_allennlp.files.text import PathLike


def check_output(path: PathLike, inputs: Iterable[PathLike | None] = ()) -> None:
    """Refuses a place that cannot be written, or that is one of `inputs` under any name.

    Call it before the work starts. An input may be any path that the readers take, or None.
    """
    target = Path(path)
    if target.is_dir() or not target.parent.is_dir():
        raise InputError(f"{path}: cannot write there; name a file in a folder that exists")
    if is_stream(target):
        return
    if target.exists():
        for source in filter(None, inputs):
            if _is_read_from(target, os.fspath(source)):
                raise InputError(
                    f"{path}: this is the input file {source}; choose another name for the output"
                )
    for place in (target, target.resolve().parent):
        if place.exists() and not os.access(place, os.W_OK):
            raise InputError(f"{path}: no permission to write to {place}; choose another place")


@contextmanager
def replacing(path: PathLike) -> Iterator[Path]:
    """A draft with the same name as `path`, which takes its place if the block ends well.

    A link is followed, and an earlier file's permissions stay. A pipe or a device has nothing to
    lose, and is written directly.
    """
    check_output(path)
    if is_stream(Path(path)):
        yield Path(path)
        return
    target = Path(path).resolve()
    with tempfile.TemporaryDirectory(prefix=".nnl-", dir=target.parent) as folder:
        draft = Path(folder, Path(path).name)
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())  # or a power cut could leave the new name on an empty file
        with suppress(FileNotFoundError):
            shutil.copymode(target, draft)
        shutil.move(draft, target)  # a rename, but for a file mounted by itself in a container


@contextmanager
def open_whole(path: PathLike, encoding: str = "utf-8") -> Iterator[TextIO]:
    """A text file to write, through `replacing`. Line ends are written as given.

    The text waits in a file with no name, so that a long run leaves no draft if it is killed.
    """
    check_output(path)
    text: dict[str, Any] = {"encoding": encoding, "errors": "replace", "newline": ""}
    try:
        if is_stream(Path(path)):
            with open(path, "w", **text) as stream:
                yield stream
            return
        with tempfile.TemporaryFile("w+", dir=Path(path).resolve().parent, **text) as waiting:
            yield cast(TextIO, waiting)
            waiting.seek(0)
            with replacing(path) as draft, draft.open("w", **text) as file:
                shutil.copyfileobj(waiting, file)
    except OSError as error:
        if error.errno and not error.filename:  # a full disk, say
            error.filename = os.fspath(path)
        raise


def write_whole(path: PathLike, text: str) -> None:
    """Writes `text` as UTF-8, through `replacing`."""
    with open_whole(path) as file:
        file.write(text)


def is_stream(path: Path) -> bool:
    """A pipe, a device, or `/dev/stdout` even where that leads to a file that the shell holds."""
    is_descriptor = str(path).startswith(("/dev/std", "/dev/fd/"))
    return is_descriptor or (path.exists() and not path.is_file())


def _is_read_from(target: Path, source: str) -> bool:
    local = os.path.expanduser(source.removeprefix("file://"))
    if not os.path.exists(local):
        local = local.partition("!")[0]
    try:
        status = os.fstat(sys.stdin.fileno()) if source == "-" else os.stat(local)
    except (OSError, ValueError):
        return False
    return os.path.samestat(status, target.stat())
