"""Finding the corpora in a data folder, and splitting the official HELP file."""

import json
import zlib
from dataclasses import dataclass
from pathlib import Path

from nnl_allennlp.errors import InputError
from nnl_allennlp.files.output import write_whole
from nnl_allennlp.files.pairs import Pair, read_pairs

# For each corpus, its folder and the patterns to try in turn: official files before samples.
_FILES = {
    "snli_train": ("snli", "snli_1.0_train.jsonl*", "train*.jsonl*"),
    "snli_dev": ("snli", "snli_1.0_dev.jsonl*"),
    "sick_train": ("sick", "SICK_train.txt*"),
    "sick_dev": ("sick", "SICK_trial.txt*"),
    "fragments": ("fragments", "**/*test*.*", "**/*dev*.*"),
    "med": ("med", "MED.tsv*", "*.tsv*"),
    "two_hop": ("two_hop", "*.tsv*"),
    "help": ("help", "pmb_train*.tsv*", "[ud]*ward*.tsv*|other.tsv*"),
    "help_train": ("help", "upward_train.tsv*"),
    "help_dev": ("help", "upward_dev.tsv*"),
    "help_down": ("help", "downward.tsv*"),
}
_HELP_PARTS = ("help_train", "help_dev", "help_down")


@dataclass(frozen=True)
class Data:
    folder: Path
    scratch: Path  # where the parts of the official HELP file are written

    def path(self, corpus: str) -> str:
        """The corpus's files, joined with commas."""
        if corpus in _HELP_PARTS and (official := sorted(self.folder.glob("help/pmb_train*.tsv*"))):
            return str(self._help_part(official[0], corpus))
        name, *patterns = _FILES[corpus]
        for pattern in patterns:
            found = [p for part in pattern.split("|") for p in (self.folder / name).glob(part)]
            if found:
                return ",".join(sorted(str(path.resolve()) for path in found))
        raise InputError(
            f"{self.folder / name} has no file like {' or '.join(patterns)}; "
            "docs/results.md says where to get it"
        )

    def _help_part(self, official: Path, part: str) -> Path:
        path = self.scratch.resolve() / f"{part}.jsonl"
        if not path.exists():
            rows = [
                {
                    "ori_sentence": pair.premise,
                    "new_sentence": pair.hypothesis,
                    "gold_label": pair.label,
                    "monotonicity": f"{pair.monotonicity}_monotone",
                }
                for pair in read_pairs(official)
                if _part_of(pair) == part
            ]
            path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(path, "".join(json.dumps(row) + "\n" for row in rows))
        return path


def _part_of(pair: Pair) -> str | None:
    if pair.monotonicity != "upward":
        return "help_down" if pair.monotonicity == "downward" else None
    # A fifth is for development. HELP has each pair both ways round, and the two stay together.
    key = "\n".join(sorted((pair.premise, pair.hypothesis)))
    return "help_dev" if zlib.crc32(key.encode()) % 5 == 0 else "help_train"
