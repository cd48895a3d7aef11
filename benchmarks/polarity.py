"""The share of tokens whose polarity is the gold one.

python -m benchmarks.polarity DATA/polarity/dev.csv
"""

import argparse
import csv

from nnl_allennlp.language.marking.polarity import PolarityMarker
from nnl_allennlp.language.parsing.parser import Parser
from nnl_allennlp.logic.proof import is_punctuation

MARKS = {"up": "+", "down": "-", "flat": "="}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", help="a CSV of Sentence and Polarity, which skips punctuation")
    with open(parser.parse_args().file, encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    marker = PolarityMarker(same_referent=False)
    right = total = 0
    for row, sentence in zip(rows, Parser().parse([row["Sentence"] for row in rows]), strict=True):
        tokens = zip(sentence.words, marker.mark(sentence).signatures, strict=True)
        marks = [MARKS[sign.polarity] for word, sign in tokens if not is_punctuation(word)]
        gold = row["Polarity"].split()
        right += sum(ours == theirs for ours, theirs in zip(marks, gold, strict=False))
        total += len(gold)
    print(f"{right} of {total} tokens: {right / total:.1%}")


if __name__ == "__main__":
    main()
