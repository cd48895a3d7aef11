"""From a path or URL to bytes, whatever the compression."""

from __future__ import annotations

import os
import re
import sys
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from xopen import xopen

from nnl_allennlp.errors import InputError

_NOT_TEXT = {
    b"\xd0\xcf\x11\xe0": "an Excel workbook",
    b"PAR1": "a Parquet file",
    b"%PDF": "a PDF",
}


@contextmanager
def open_bytes(path: str) -> Iterator[Any]:
    """A buffered stream. Any failure to read it, in the block too, becomes an `InputError`."""
    try:
        with ExitStack() as stack:
            stream = _unpacked(_open(path, stack), path, stack)
            for signature, kind in _NOT_TEXT.items():
                if stream.peek(4).startswith(signature):
                    raise InputError(f"{path}: this is {kind}; save it as CSV, TSV or JSON lines")
            yield stream
    except InputError:
        raise
    except FileNotFoundError as error:
        raise InputError(f"{path}: no such file; check the path") from error
    except IsADirectoryError as error:
        raise InputError(f"{path}: this is a folder; name a file in it") from error
    except Exception as error:  # each decompressor has errors of its own
        if reason := getattr(error, "strerror", None):
            raise InputError(f"{path}: cannot be read ({reason})") from error
        raise InputError(f"{path}: the file is damaged ({error}); save it again") from error


def _open(path: str, stack: ExitStack) -> Any:
    if path == "-":
        return sys.stdin.buffer
    local = os.path.expanduser(path)
    if not os.path.exists(local) and ("://" in path or "!" in path):
        local = _fetch(local, stack.enter_context(tempfile.TemporaryDirectory()))
    # Nameless, or xopen would trust an extension, which a browser leaves on as it unpacks.
    return stack.enter_context(open(os.open(local, os.O_RDONLY), "rb"))


def _fetch(path: str, folder: str) -> str:
    from cached_path import cached_path  # slow to import

    try:
        return str(cached_path(path, cache_dir=folder, extract_archive="!" in path))
    except FileNotFoundError:
        raise
    except Exception as error:  # each scheme's client has errors of its own
        raise InputError(f"{path}: cannot be fetched ({error}); check the address") from error


def _unpacked(stream: Any, path: str, stack: ExitStack) -> Any:
    if stream.peek(4).startswith(b"PK\x03\x04"):
        return _only_member(stack.enter_context(zipfile.ZipFile(stream)), path, stack)
    # The format before xz has no signature.
    unpacked = xopen(stream, "rb", threads=0, format="xz" if path.endswith(".lzma") else None)
    return stream if unpacked is stream else stack.enter_context(unpacked)


def _only_member(archive: zipfile.ZipFile, path: str, stack: ExitStack) -> Any:
    names = [name for name in archive.namelist() if not re.search("/$|^__MACOSX/", name)]
    if "[Content_Types].xml" in names or "mimetype" in names:
        raise InputError(f"{path}: this is a workbook or a document; save it as CSV")
    if len(names) != 1:
        raise InputError(f"{path}: the archive has {len(names)} files; name one as {path}!NAME")
    try:
        return stack.enter_context(archive.open(names[0]))
    except RuntimeError as error:  # a password, or a method that zipfile lacks
        raise InputError(f"{path}: {error}; unpack the archive first") from error
