"""Data kept among a model's weights, so that an archive needs no other file."""

from typing import Any

import torch


class Stored(torch.nn.Module):
    """A module whose buffers are constants that take their size from the weights when loaded."""

    def _load_from_state_dict(
        self, state_dict: dict[str, torch.Tensor], prefix: str, *args: Any, **kwargs: Any
    ) -> None:
        for name, buffer in list(self.named_buffers(recurse=False)):
            if prefix + name in state_dict:
                setattr(self, name, state_dict[prefix + name].to(buffer.device, copy=True))
        self.loaded()
        super()._load_from_state_dict(state_dict, prefix, *args, **kwargs)

    def loaded(self) -> None:
        """Called once the buffers are read, and before any submodule's weights are."""


class StoredText(Stored):
    """A string that is saved and loaded with the weights. Read it from `text`."""

    utf8: torch.Tensor

    def __init__(self, text: str = "") -> None:
        super().__init__()
        self.store(text)

    def store(self, text: str) -> None:
        self.text = text
        self.register_buffer("utf8", torch.tensor(list(text.encode()), dtype=torch.uint8))

    def loaded(self) -> None:
        self.text = bytes(self.utf8.tolist()).decode()
