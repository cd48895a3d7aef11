"""From text as it was typed, pasted or mis-decoded to text that the parser can take."""

from __future__ import annotations

import re
import unicodedata

from nnl_allennlp.errors import InputError

NAME_THE_ENCODING = (
    "save the file as UTF-8, or name its encoding, such as mac_roman, cp1250 or shift_jis, "
    "with --encoding or `encoding`"
)
# What stands before the apostrophe of "n't".
NEGATED_AUXILIARIES = re.findall(
    r"\w+",
    "ain aren can couldn didn doesn don hadn hasn haven isn mightn mustn needn shan shouldn wasn "
    "weren won wouldn",
)

_NOT_UNICODE = re.compile("[\ud800-\udfff\uffff]")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1b\x7f]")
_PLAIN = str.maketrans("‘’‛ʼ“”„", "''''\"\"\"", "\u00ad\u200b\u200c\u200e\u200f\u2060\ufeff")
_ODD_APOSTROPHE = re.compile(r"(?<=[^\W\d])[`´′＇ʹʻ](?=(?:t|s|d|m|re|ve|ll)\b)", re.IGNORECASE)
_LOOSE_APOSTROPHE = re.compile(  # "don ' t", "don t"
    rf"\b((?i:{'|'.join(NEGATED_AUXILIARIES)})) ?'? ?(?<![a-zA-Z])t(?=[ .,;:!?]|$)(?! shirt| cell)"
)
_MINUS = re.compile(r"−|(?<![^\s(])(?<!\d )–(?=[$€£]?\d)")


def clean_sentence(text: str, role: str) -> str:
    """`clean_text`, but an empty sentence is an error too."""
    if not (cleaned := clean_text(text, role)):
        raise InputError(f"the {role} is empty; give a sentence")
    return cleaned


def clean_text(text: str, role: str) -> str:
    """The text mended and normalised, or an error that names its `role`, such as "premise"."""
    if not text.isascii() and _NOT_UNICODE.search(text):
        raise InputError(f"the {role} is not valid Unicode; {NAME_THE_ENCODING}")
    text = normalise(_CONTROL.sub("", mend(text)))
    return _LOOSE_APOSTROPHE.sub(r"\1't", text) if " t" in text or " '" in text else text


def mend(text: str) -> str:
    """The text without entities, mojibake and ligatures: "doesnâ€™t ﬁt" becomes "doesn't fit"."""
    if text.isascii() and text.isprintable() and "&" not in text:
        return text
    import ftfy  # most sentences need no mending, and should not wait for it

    # Some control characters part words, so they are left for `normalise` to make spaces of.
    return ftfy.fix_text(text, unescape_html=True, remove_control_chars=False)


def normalise(text: str) -> str:
    """The text with straight quotes, composed accents and single, ordinary spaces."""
    if "`" in text or not text.isascii():
        text = _MINUS.sub("-", _ODD_APOSTROPHE.sub("'", text))
        text = unicodedata.normalize("NFC", text.translate(_PLAIN))
    return " ".join(text.split())
