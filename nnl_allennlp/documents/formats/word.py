"""Reads a .docx file: mammoth makes it HTML, which is read as any page is."""

from __future__ import annotations

import io
import re
import zipfile

from nnl_allennlp.documents.limits import MAX_MARKUP_BYTES, over_limit
from nnl_allennlp.errors import InputError

_STYLES = [
    "p[style-name='Title'] => h1:fresh",
    "p[style-name='Quote'] => blockquote > p:fresh",
    "p[style-name='Intense Quote'] => blockquote > p:fresh",
    "p[style-name='Block Text'] => blockquote > p:fresh",
    *(
        f"p[style-name='List {name}{suffix}'] => {'ul|ol > li > ' * depth}{tag} > li:fresh"
        for name, tag in (("Bullet", "ul"), ("Number", "ol"))
        for depth, suffix in enumerate(("", " 2", " 3"))
    ),
]
_ON = r'(?: w:val="(?:1|true|on)")?\s*/>'
_UNSEEN = re.compile(rf"<w:(?:vanish|dstrike|strike){_ON}".encode())
_STYLE = re.compile(rb'<w:style [^>]*w:styleId="([\w-]+)"(.*?)</w:style>', re.DOTALL)
_BACK_LINK = re.compile(r' ?<a href="#(?:foot|end)note-ref-[^"]*">↑</a>')
_OLD_OR_LOCKED = b"\xd0\xcf\x11\xe0"


def word_as_html(data: bytes, name: str) -> str:
    import mammoth  # slow to import

    if data.startswith(_OLD_OR_LOCKED):
        raise InputError(
            f"{name}: it is encrypted, or in Word's old .doc format; "
            "save it as .docx without a password"
        )
    try:
        package, unseen_styles = _repacked(data, name)
        page = mammoth.convert_to_html(
            package,
            style_map="\n".join([*unseen_styles, *_STYLES]),
            include_embedded_style_map=False,
            convert_image=lambda image: [],
        )
    except InputError:
        raise
    except Exception as error:  # zipfile, expat and mammoth each have errors of their own
        raise InputError(
            f"{name}: it is damaged, or is not a Word file ({error}); save it again as .docx"
        ) from error
    return _BACK_LINK.sub("", page.value)


def _repacked(data: bytes, name: str) -> tuple[io.BytesIO, list[str]]:
    """The XML parts alone, and a rule that drops each style of hidden or struck-out text.

    Hidden text is marked as struck out, since mammoth knows only that.
    """
    package, rules = io.BytesIO(), []
    with zipfile.ZipFile(io.BytesIO(data)) as given, zipfile.ZipFile(package, "w") as kept:
        parts = [part for part in given.infolist() if part.filename.endswith((".xml", ".rels"))]
        if sum(part.file_size for part in parts) > MAX_MARKUP_BYTES:
            raise over_limit(f"{name}: unpacked, it", f"{MAX_MARKUP_BYTES >> 20} MB")
        for part in parts:
            xml = given.read(part)
            kept.writestr(part.filename, _UNSEEN.sub(b"<w:strike/>", xml))
            unseen = [
                style[1].decode() for style in _STYLE.finditer(xml) if _UNSEEN.search(style[2])
            ]
            rules += [f"{element}.{style} => !" for style in unseen for element in "pr"]
    return package, rules
