"""The scorer as a model to train. `Reasoner` applies the weight file that training writes."""

# ruff: noqa: UP045 (AllenNLP builds `Optional[X]` from a config, but not `X | None`)

from pathlib import Path
from typing import Any, Optional

import torch
from allennlp.common.checks import ConfigurationError, check_dimensions_match
from allennlp.data import Vocabulary
from allennlp.models import Model
from allennlp.training import TrainerCallback
from allennlp.training.metrics import Average

from nnl_allennlp.dataset_readers.cases_field import FEATURES, JUDGES
from nnl_allennlp.files.output import write_whole
from nnl_allennlp.scoring.features import is_of_an_open_set
from nnl_allennlp.scoring.weights import FILE_NAME, NO_JUDGE, SCORES, Scorer, load_scorer

SHIPPED = "shipped"

_LEAST = 1e-6
_FIRST_SIZE = 0.1  # of the hidden units' random weights


@Model.register("nnl_scorer")
class ScorerModel(Model):
    """A linear model of all features, beside one hidden layer over those of the closed set.

    # Parameters

    hidden_dim : `int`
        The number of hidden units. With 0 the model is linear.
    pretrained_file : `str`, optional
        The weights to start from: a weight file, an archive, or `shipped` for the reader's judge's.
    prior, hidden_prior : `float`
        The penalty on the squared distance of the linear and the hidden weights from those that
        it starts from, or else from zero.
    """

    def __init__(
        self,
        vocab: Vocabulary,
        hidden_dim: int = 24,
        pretrained_file: Optional[str] = None,
        prior: float = 0.0,
        hidden_prior: float = 0.0,
        **kwargs: Any,
    ) -> None:
        super().__init__(vocab, **kwargs)
        start = self._start(pretrained_file)
        vocab.add_tokens_to_namespace(list(start.features if start else ()), FEATURES)
        names = self._features
        self._priors = prior, hidden_prior, hidden_prior
        self.linear = torch.nn.Parameter(torch.zeros(len(names), len(SCORES)))
        self.hidden = torch.nn.Parameter(torch.zeros(len(names), hidden_dim))
        self.units = torch.nn.Parameter(torch.zeros(hidden_dim, len(SCORES)))
        self._feeds_units = torch.tensor([[not is_of_an_open_set(name)] for name in names])
        if start:
            self._copy(start)
        self._centres = [weights.detach().clone() for weights in self.parameters()]
        if not start:
            torch.nn.init.normal_(self.hidden, std=_FIRST_SIZE)
            torch.nn.init.normal_(self.units, std=_FIRST_SIZE)
        self._accuracy = Average()

    def forward(  # type: ignore[override]
        self, cases: dict[str, torch.Tensor], gold: torch.Tensor, weight: torch.Tensor
    ) -> dict[str, torch.Tensor]:
        """`gold` is (instances, labels), with a 1 for each label that counts as right."""
        features = cases["features"]  # (cases, features)
        scores = features @ self.linear + (features @ self._hidden_in_use).tanh() @ self.units
        entailed, denied = scores.sigmoid().unbind(-1)
        by_case = torch.stack([entailed, (1 - entailed) * denied], -1) * cases["is_open"]
        label_probs = _of_all(by_case, cases["owners"], len(gold))  # (instances, labels)
        losses = -(label_probs * gold).sum(-1).clamp(min=_LEAST).log()
        loss = (losses * weight).mean()
        self._accuracy(gold.gather(-1, label_probs.argmax(-1, keepdim=True)).mean())
        return {"label_probs": label_probs, "loss": loss + self._drift() if self.training else loss}

    def get_metrics(self, reset: bool = False) -> dict[str, float]:
        return {"accuracy": self._accuracy.get_metric(reset)}

    def scorer(self) -> Scorer:
        """The same function in NumPy, with the features in the order of their names."""
        names = self._features
        rows = sorted(range(len(names)), key=lambda r: (is_of_an_open_set(names[r]), names[r]))
        weights = torch.cat([self.linear, self._hidden_in_use], -1)[rows]
        arrays = (each.detach().cpu().double().numpy() for each in (weights, self.units))
        return Scorer(self._judge, tuple(names[row] for row in rows), *arrays)

    @property
    def _features(self) -> list[str]:
        return list(self.vocab.get_index_to_token_vocabulary(FEATURES).values())

    @property
    def _judge(self) -> str:
        return self.vocab.get_token_from_index(0, JUDGES)

    @property
    def _hidden_in_use(self) -> torch.Tensor:
        return self.hidden * self._feeds_units.to(self.hidden)

    def _start(self, path: Optional[str]) -> Optional[Scorer]:
        if not self.vocab.get_vocab_size(JUDGES):
            raise ConfigurationError("nnl_scorer learns from the reader nnl_scorer_rows; use that.")
        judge = None if self._judge == NO_JUDGE else self._judge
        return load_scorer(None if path == SHIPPED else path, judge) if path else None

    @torch.no_grad()
    def _copy(self, start: Scorer) -> None:
        units = len(start.unit_weights)
        check_dimensions_match(len(self.units), units, "hidden_dim", "units to start from")
        rows = [self.vocab.get_token_index(name, FEATURES) for name in start.features]
        weights = torch.from_numpy(start.weights).float()
        self.linear[rows], self.hidden[rows] = weights.split([len(SCORES), units], -1)
        self.units.copy_(torch.from_numpy(start.unit_weights))

    def _drift(self) -> torch.Tensor:
        parts = zip(self._priors, self.parameters(), self._centres, strict=True)
        return torch.stack(
            [prior * (now - old.to(now)).square().sum() for prior, now, old in parts]
        ).sum()


def _of_all(by_case: torch.Tensor, owners: torch.Tensor, count: int) -> torch.Tensor:
    """From (cases, scores) to (instances, labels).

    A text is entailed if all its sentences are, and contradicted if any is.
    """
    kept = torch.stack([by_case[:, 0], 1 - by_case[:, 1]], -1).clamp(min=_LEAST).log()
    entailed, undenied = kept.new_zeros(count, 2).index_add(0, owners, kept).exp().unbind(-1)
    return torch.stack([entailed, 1 - undenied, undenied - entailed], -1)


@TrainerCallback.register("nnl_write_scorer")
class WriteScorer(TrainerCallback):
    """Writes `scorer.tsv` in the run's folder, from the epoch whose weights the archive gets."""

    def on_epoch(
        self,
        trainer: Any,
        metrics: dict[str, Any],
        epoch: int,
        is_primary: bool = True,
        **kwargs: Any,
    ) -> None:
        if is_primary and metrics.get("best_epoch") in (None, epoch):
            write_whole(Path(self.serialization_dir, FILE_NAME), trainer.model.scorer().as_text())
