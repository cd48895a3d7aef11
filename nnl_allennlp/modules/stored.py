"""Data kept among a model's weights, so that an archive needs no other file."""

from typing import Any

import numpy
import torch


class Stored(torch.nn.Module):
    """A module whose buffers are constants that take their size from the weights when loaded.

    Integers are saved as floats, without loss, since `allennlp diff` compares nothing else.
    Weights that hold the integers themselves load too.
    """

    def _save_to_state_dict(
        self, destination: dict[str, torch.Tensor], prefix: str, keep_vars: bool
    ) -> None:
        super()._save_to_state_dict(destination, prefix, keep_vars)
        for name, buffer in self.named_buffers(recurse=False):
            if not buffer.is_floating_point():
                destination[prefix + name] = as_floats(buffer)

    def _load_from_state_dict(
        self, state_dict: dict[str, torch.Tensor], prefix: str, *args: Any, **kwargs: Any
    ) -> None:
        names = [name for name in self._buffers if prefix + name in state_dict]
        for name in names:
            buffer, saved = getattr(self, name), state_dict[prefix + name]
            if saved.is_floating_point() and not buffer.is_floating_point():
                saved = _as_integers(saved, buffer.dtype)
            setattr(self, name, saved.to(buffer.device, copy=True))
        self.loaded()
        settled = {prefix + name: getattr(self, name) for name in names}
        super()._load_from_state_dict({**state_dict, **settled}, prefix, *args, **kwargs)

    def loaded(self) -> None:
        """Called once the buffers are read, and before any submodule's weights are."""


class StoredText(Stored):
    """A string that is saved and loaded with the weights. Read it from `text`."""

    utf8: torch.Tensor

    def __init__(self, text: str = "") -> None:
        super().__init__()
        self.register_buffer("utf8", torch.zeros(0, dtype=torch.uint8))
        self.store(text)

    @property
    def text(self) -> str:
        return self._text

    @text.setter
    def text(self, text: str) -> None:
        self.store(text)

    def store(self, text: str) -> None:
        self._text = text
        self.utf8 = self.utf8.new_tensor(numpy.frombuffer(text.encode(), numpy.uint8).copy())

    def loaded(self) -> None:
        self._text = decode_text(self.utf8)


def decode_text(utf8: torch.Tensor) -> str:
    """The text of a `StoredText`, from its buffer or from its entry in the weights."""
    return utf8.to("cpu", torch.uint8).numpy().tobytes().decode()


def as_floats(integers: torch.Tensor) -> torch.Tensor:
    """A float holds 24 bits exactly, so wide integers are cut into pieces of 16."""
    is_wide = integers.element_size() > 1 and integers.numel()
    return (integers.contiguous().view(torch.int16) if is_wide else integers).float()


def _as_integers(floats: torch.Tensor, dtype: torch.dtype) -> torch.Tensor:
    is_wide = torch.iinfo(dtype).bits > 8 and floats.numel()
    return floats.to(torch.int16).view(dtype) if is_wide else floats.to(dtype)
