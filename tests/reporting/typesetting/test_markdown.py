"""Users' text stays text in report.md."""

import re
from html import unescape

import msgspec
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from relsub_verify.reporting.documents import documents
from relsub_verify.reporting.terminal import one_line
from relsub_verify.theory.results.record import ClaimResult, Results

CODE_HOST = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def structure(results):
    page = CODE_HOST.render(documents(results)["report.md"])
    return re.findall(r"<[^ >]+", page), unescape(page)


def test_markup_stays_text_in_markdown(marked_up, markup):
    tags, text = structure(marked_up)
    spelt = msgspec.json.encode(markup)[1:-1]
    harmless = msgspec.json.encode(marked_up).replace(spelt, b"word")
    assert tags == structure(msgspec.json.decode(harmless, type=Results))[0]
    assert f"<h1>{one_line(markup)}</h1>" in text
    assert all(f"<p>{line}</p>" in text for line in ["- item", "1. item", "# heading", "> quote"])


@given(st.text(r"""a1 .)-+=#>*_`~|\[]()<&;!:""", min_size=1).filter(str.strip))
def test_any_punctuation_stays_text_in_markdown(text):
    def saying(words):
        claim = ClaimResult(id="c", says=words, reason=words, verdict="proved", ok=True)
        return structure(Results(claims=[claim]))

    tags, page = saying(text)
    assert tags == saying("word")[0]
    assert f"<p>{one_line(text)}</p>" in page and f"<td>{one_line(text)}</td>" in page
