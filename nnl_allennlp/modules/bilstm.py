"""A bidirectional LSTM that needs no packed sequences."""

import torch
from allennlp.modules import Seq2SeqEncoder


@Seq2SeqEncoder.register("nnl_bilstm")
class BiLstmEncoder(Seq2SeqEncoder):
    """Computes what AllenNLP's bidirectional `lstm` does, for masks with the padding last.

    Packing keeps torch from using its fused CPU kernel. Here the backward direction instead reads
    each sentence reversed in place, so that both directions meet the padding only at the end.
    """

    def __init__(self, input_size: int, hidden_size: int, num_layers: int = 1) -> None:
        super().__init__()
        self._input_dim, self._output_dim = input_size, 2 * hidden_size
        sizes = [input_size] + [self._output_dim] * (num_layers - 1)
        self._forwards, self._backwards = (
            torch.nn.ModuleList(
                torch.nn.LSTM(size, hidden_size, batch_first=True) for size in sizes
            )
            for _ in range(2)
        )

    def get_input_dim(self) -> int:
        return self._input_dim

    def get_output_dim(self) -> int:
        return self._output_dim

    def is_bidirectional(self) -> bool:
        return True

    def forward(self, inputs: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        batch, tokens = mask.shape
        positions = torch.arange(tokens, device=mask.device)
        mirrored = torch.where(mask, mask.sum(1, keepdim=True) - 1 - positions, positions)
        rows = (mirrored + tokens * torch.arange(batch, device=mask.device)[:, None]).flatten()

        def reverse(vectors: torch.Tensor) -> torch.Tensor:
            return vectors.flatten(0, 1).index_select(0, rows).view(batch, tokens, -1)

        for forward, backward in zip(self._forwards, self._backwards, strict=True):
            inputs = torch.cat([forward(inputs)[0], reverse(backward(reverse(inputs))[0])], dim=-1)
        return inputs * mask.unsqueeze(-1)
