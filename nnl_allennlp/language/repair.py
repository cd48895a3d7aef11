def repair(forms, sentence):
    return sentence.tags, sentence.deps, sentence.heads
