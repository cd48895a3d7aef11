"""Many predictions as one HTML file that needs nothing else."""

from __future__ import annotations

import base64
import hashlib
import json
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from markupsafe import Markup

from nnl_allennlp.explain.card import asset, render_card, template
from nnl_allennlp.logic.relations import LABELS, RELATIONS

NOT_ENTAILMENT = "not entailment"  # the gold label of a two-way set, which either other label meets

_EXAMPLES = (
    "sofa ≡ couch",
    "poodle ⊏ dog",
    "dog ⊐ poodle",
    "some ^ no",
    "dog | cat",
    "some ‿ not all",
    "hungry # young",
)


class Entry(NamedTuple):
    prediction: Mapping[str, Any]
    gold: str | None = None
    place: str = ""  # where the pair came from: "line 7"


def is_right(label: str, gold: str) -> bool:
    return label != "entailment" if gold == NOT_ENTAILMENT else label == gold


def render_report(entries: Iterable[Entry], title: str = "Proofs") -> str:
    pairs = [_pair(entry) for entry in entries]
    counts = Counter(pair["label"] for pair in pairs)
    scored = Counter((pair["gold"], pair["label"]) for pair in pairs if pair["gold"])
    labels = _in_order(counts.keys() - {"error"} | set(LABELS))
    script = asset("report.js")
    return template("report.html").render(
        title=title,
        summary=_summary(counts, scored),
        labels=labels,
        choices=labels + ["error"] * ("error" in counts),
        confusion={
            gold: {label: scored[gold, label] for label in labels}
            for gold in _in_order({gold for gold, _ in scored})
        },
        is_right=is_right,
        key=zip(RELATIONS, _EXAMPLES, strict=True),
        pairs=_script_data(pairs),
        style=asset("report.css") + asset("card.css"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _pair(entry: Entry) -> dict[str, Any]:
    prediction = entry.prediction
    failed = "error" in prediction
    gold = None if failed else entry.gold
    wrong = gold is not None and not is_right(prediction["label"], gold)
    name = "" if prediction.get("id") is None else f"id {prediction['id']}"
    title = " · ".join(filter(None, (entry.place, name)))
    words = [*prediction.get("premise_tokens", ()), *prediction.get("hypothesis_tokens", ())]
    return {
        "label": "error" if failed else prediction["label"],
        "gold": gold,
        "wrong": wrong,
        "text": " ".join([name, *words]).lower().replace(" n't", "n't"),
        "card": render_card(prediction, title, gold, wrong),
    }


def _in_order(labels: set[str]) -> list[str]:
    return [label for label in LABELS if label in labels] + sorted(labels - set(LABELS))


def _summary(counts: Counter[str], scored: Counter[tuple[str, str]]) -> str:
    parts = ", ".join(f"{counts[label]:,} {label}" for label in _in_order(set(counts)))
    summary = f"{counts.total():,} {'pair' if counts.total() == 1 else 'pairs'}: {parts or 'none'}."
    if scored:
        right = sum(count for (gold, label), count in scored.items() if is_right(label, gold))
        share = right / scored.total()
        summary += f" Accuracy {share:.1%} ({right:,} of {scored.total():,} with a gold label)."
    return summary


def _script_data(value: Any) -> Markup:
    """JSON for a script element, where only `</` and `<!` mean anything to the HTML parser."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return Markup(text.replace("</", "<\\/").replace("<!", "\\u003c!"))
