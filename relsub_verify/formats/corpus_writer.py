"""Writes a corpus so that it is known for one, and reads back the same."""

from relsub_verify.errors import InputError
from relsub_verify.formats.corpora.sentences import WORDS_MARK, read_lines
from relsub_verify.formats.detect import detect
from relsub_verify.languages.sample import Sample


def _is_plain(text: str, sample: Sample) -> bool:
    try:
        return detect("", text) == "corpus" and read_lines(text).entries == sample.entries
    except InputError:
        return False


def write_corpus(sample: Sample) -> str:
    """One sentence a line, with spaces between the symbols."""
    text = "".join(f"{' '.join(word) or 'λ'}\n" for word in sample.entries)
    if not _is_plain(text, sample):
        text = f"{WORDS_MARK}\n{text}"
    if read_lines(text).entries != sample.entries:
        raise InputError(
            "These sentences would not read back from one sentence a line: a symbol holds a space "
            "or is λ, or lines look like comments. Write them as a grammar."
        )
    return text
