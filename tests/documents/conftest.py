"""Writes small PDF and Word files, so that a test can say what is in one."""

import zipfile

import pytest

from nnl_allennlp.documents.reading import read_source
from nnl_allennlp.documents.sentences import sentences_in

WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
STYLES = {"H1": "heading 1", "H2": "heading 2", "Bullet": "List Bullet", "Quote": "Quote"}


@pytest.fixture
def outline():
    """The kind and the text of each sentence of a source."""

    def read(source):
        blocks = read_source(source).blocks
        return [f"{b.kind.value}: {b.text[slice(*s)]}" for b in blocks for s in sentences_in(b)]

    return read


@pytest.fixture
def write_pdf(tmp_path):
    """A page is a list of `(x, y, size, text)`, or of raw operators."""

    def drawn(item):
        if isinstance(item, str):
            return item
        x, y, size, text = item
        return f"BT /F {size} Tf {x} {y} Td <{text.encode('cp1252').hex()}> Tj ET"

    def write(*pages, name="source.pdf", trailer=""):
        font = "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>"
        kids = " ".join(f"{3 + 2 * number} 0 R" for number in range(len(pages)))
        objects = [
            "<</Type/Catalog/Pages 2 0 R>>",
            f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]/MediaBox[0 0 595 842]"
            f"/Resources<</Font<</F{font}>>>>>>",
        ]
        for page in pages:
            content = "\n".join(map(drawn, page))
            objects.append(f"<</Type/Page/Parent 2 0 R/Contents {len(objects) + 2} 0 R>>")
            objects.append(f"<</Length {len(content)}>>\nstream\n{content}\nendstream")
        body, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
        for number, content in enumerate(objects, 1):
            table += f"{len(body):010} 00000 n \n"
            body += f"{number} 0 obj\n{content}\nendobj\n"
        end = f"trailer\n<</Size {len(objects) + 1}/Root 1 0 R{trailer}>>\nstartxref\n{len(body)}"
        (tmp_path / name).write_text(f"{body}{table}{end}\n%%EOF", newline="\n")
        return tmp_path / name

    return write


@pytest.fixture
def write_word(tmp_path):
    """A paragraph is `(style, text)`, or raw XML."""

    def paragraph(item):
        if isinstance(item, str):
            return item
        style = f'<w:pPr><w:pStyle w:val="{item[0]}"/></w:pPr>' if item[0] else ""
        return f"<w:p>{style}<w:r><w:t>{item[1]}</w:t></w:r></w:p>"

    def write(*paragraphs):
        body = "".join(map(paragraph, paragraphs))
        styles = "".join(
            f'<w:style w:type="paragraph" w:styleId="{key}"><w:name w:val="{name}"/></w:style>'
            for key, name in STYLES.items()
        )
        with zipfile.ZipFile(tmp_path / "source.docx", "w", zipfile.ZIP_DEFLATED) as package:
            package.writestr(
                "word/document.xml",
                f'<w:document xmlns:w="{WORD}"><w:body>{body}</w:body></w:document>',
            )
            package.writestr("word/styles.xml", f'<w:styles xmlns:w="{WORD}">{styles}</w:styles>')
        return tmp_path / "source.docx"

    return write
