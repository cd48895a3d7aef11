import torch
from allennlp.modules.seq2seq_encoders import LstmSeq2SeqEncoder
from torch.testing import assert_close

from nnl_allennlp.modules.bilstm import BiLstmEncoder


def test_it_equals_the_stock_lstm_on_a_padded_batch():
    torch.manual_seed(0)
    ours = BiLstmEncoder(3, 4, num_layers=2)
    stock = LstmSeq2SeqEncoder(3, 4, num_layers=2, bidirectional=True)
    stock._module.load_state_dict(
        {
            f"{name[:-1]}{layer}{suffix}": weight
            for suffix, layers in (("", ours._forwards), ("_reverse", ours._backwards))
            for layer, lstm in enumerate(layers)
            for name, weight in lstm.state_dict().items()
        }
    )
    inputs, mask = torch.randn(3, 5, 3), torch.arange(5) < torch.tensor([[2], [5], [1]])
    assert_close(ours(inputs, mask), stock(inputs, mask))
