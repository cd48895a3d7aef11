"""Many predictions as one HTML file that needs nothing else."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from markupsafe import Markup

from nnl_allennlp.explain.card import render_card, render_page
from nnl_allennlp.explain.citations import evidence_of
from nnl_allennlp.explain.outcomes import certainty, outcome_of
from nnl_allennlp.explain.steps import text_of
from nnl_allennlp.logic.answer import LIKELY, PROVED
from nnl_allennlp.logic.relations import LABELS

NOT_ENTAILMENT = "not entailment"  # the gold label of a two-way set, which either other label meets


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
    statuses = Counter(pair["status"] for pair in pairs)
    return render_page(
        "report",
        title=title,
        summary=_summary(counts, statuses, scored),
        labels=labels,
        statuses=[status for status in (PROVED, LIKELY) if statuses[status]],
        choices=[*labels, "error"] if "error" in counts else labels,
        confusion={
            gold: {label: scored[gold, label] for label in labels}
            for gold in _in_order({gold for gold, _ in scored})
        },
        is_right=is_right,
        pairs=_script_data(pairs),
    )


def _pair(entry: Entry) -> dict[str, Any]:
    prediction = entry.prediction
    gold = None if "error" in prediction else entry.gold
    wrong = gold is not None and not is_right(prediction["label"], gold)
    name = "" if prediction.get("id") is None else f"id {prediction['id']}"
    title = " · ".join(filter(None, (entry.place, name)))
    texts = [text_of(prediction, side) for side in ("premise", "hypothesis")]
    texts += [item["text"] for item in evidence_of(prediction)]
    return {
        "label": outcome_of(prediction).label,
        "status": certainty(prediction),
        "gold": gold,
        "wrong": wrong,
        "text": " ".join([name, *texts]).lower(),
        "card": render_card(prediction, title, gold, wrong),
    }


def _in_order(labels: set[str]) -> list[str]:
    return [label for label in LABELS if label in labels] + sorted(labels - set(LABELS))


def _summary(counts: Counter[str], statuses: Counter[str], scored: Counter[tuple[str, str]]) -> str:
    parts = ", ".join(f"{counts[label]:,} {label}" for label in _in_order(set(counts)))
    summary = f"{counts.total():,} {'pair' if counts.total() == 1 else 'pairs'}: {parts or 'none'}."
    if statuses[PROVED] or statuses[LIKELY]:
        summary += f" Proved: {statuses[PROVED]:,}. Likely: {statuses[LIKELY]:,}."
    if scored:
        right = sum(count for (gold, label), count in scored.items() if is_right(label, gold))
        share = right / scored.total()
        summary += f" Accuracy {share:.1%} ({right:,} of {scored.total():,} with a gold label)."
    return summary


def _script_data(value: Any) -> Markup:
    """JSON for a script element, where only `</` and `<!` mean anything to the HTML parser."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return Markup(text.replace("</", "<\\/").replace("<!", "\\u003c!"))
