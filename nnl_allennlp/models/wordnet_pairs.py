"""Training local relations on the word pairs that WordNet relates (section 5.2)."""

from __future__ import annotations

from itertools import product

import torch

from nnl_allennlp.language.knowledge.wordnet import PARTS_OF_SPEECH, link
from nnl_allennlp.language.text.sentence import Sentence
from nnl_allennlp.logic.relations import Relation
from nnl_allennlp.models.pair_model import Metadata
from nnl_allennlp.modules.alignment import EncodedPair
from nnl_allennlp.modules.local_relations import BilinearRelations

_RAREST_SENSES = 2  # links between rarer senses are mostly wrong for the sentence at hand


def wordnet_pairs(premise: Sentence, hypothesis: Sentence) -> list[tuple[int, int, Relation]]:
    """(premise token, hypothesis token, relation) for words that the other sentence lacks."""
    pairs = []
    for (i, left, part), (j, right, other_part) in product(
        _new_words(premise, hypothesis), _new_words(hypothesis, premise)
    ):
        found = link(left, right, part) if part == other_part else None
        if found and found.rank <= _RAREST_SENSES:
            pairs.append((i, j, found.relation))
    return pairs


def wordnet_loss(
    local_relations: BilinearRelations,
    pair: EncodedPair,
    metadata: Metadata,
    weight: torch.Tensor | None,
) -> torch.Tensor:
    """The cross entropy of each WordNet pair's relation, summed, over the size of the batch."""
    rows = [
        (index, *found)
        for index, row in enumerate(metadata)
        for found in wordnet_pairs(row["premise"].sentence, row["hypothesis"].sentence)
    ]
    if not rows:
        return pair.premise.new_zeros(())
    index, left, right, relation = torch.tensor(rows, device=pair.premise.device).unbind(1)
    logits = local_relations.logits(pair.premise[index, left], pair.hypothesis[index, right])
    losses = torch.nn.functional.cross_entropy(logits, relation, reduction="none")
    losses = losses.masked_fill(losses.isinf(), 0)  # synonyms, under `strict_equivalence`
    return (losses if weight is None else losses * weight[index]).sum() / len(metadata)


def _new_words(sentence: Sentence, other: Sentence) -> list[tuple[int, str, str]]:
    return [
        (token, lemma, PARTS_OF_SPEECH[tag[:2]])
        for token, (lemma, tag) in enumerate(zip(sentence.lemmas, sentence.tags, strict=True))
        if tag[:2] in PARTS_OF_SPEECH and lemma not in other.lemmas
    ]
