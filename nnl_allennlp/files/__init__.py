"""From files, as people save them, to sentence pairs. No AllenNLP and no torch."""
