import torch
from torch.testing import assert_close

from nnl_allennlp.logic.projectivity import SIGNATURES, Signature
from nnl_allennlp.logic.relations import RELATIONS
from nnl_allennlp.modules.projection import project


def test_every_certain_relation_projects_as_in_the_logic():
    signatures = torch.arange(len(SIGNATURES))[:, None].expand(-1, 7)
    projected = project(torch.eye(7).expand(len(SIGNATURES), 7, 7), signatures)
    expected = [[signature.project(r) for r in RELATIONS] for signature in SIGNATURES]
    assert torch.equal(projected, torch.eye(7)[torch.tensor(expected)])


def test_the_example_of_section_4_2_2():
    eating_playing = torch.tensor([[[0.1, 0, 0, 0.1, 0.8, 0, 0]]])
    projected = project(eating_playing, torch.tensor([[Signature.MULTIPLICATIVE]]))
    assert_close(projected, torch.tensor([[[0.1, 0, 0, 0, 0.9, 0, 0]]]))
