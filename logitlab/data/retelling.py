"""A table's notes are saved in English, by every version. This says them again in the user's language."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from string import Formatter

from logitlab.built_in_names import marked
from logitlab.data.cells import listed, quoted
from logitlab.languages import ENGLISH, messages_of
from logitlab.messages import language, tr, tr_count
from logitlab.wording import joined

# A note's blank holds one of these, or a list of them, as `quoted` and `listed` write it.
_ITEM = r"“[^”]*”|\d[\d,]* more|[\w+-]+(?:[.,][\w+-]+)*"
_LIST = rf"((?:{_ITEM})(?:, (?:{_ITEM}))*(?: and (?:{_ITEM}))?)"  # untranslated
_ITEMS = re.compile(rf"(?:^|, | and )({_ITEM})")
_FEWEST_LETTERS = 12  # in a row, of a message that can be a note


def retold(text: str, is_of_built_in: bool = False) -> str:
    """Sentence by sentence. From the first that the catalogue does not have, it stays in English."""
    return text if language() == ENGLISH else _retold(text, is_of_built_in, language())


@lru_cache(maxsize=256)
def _retold(text: str, is_of_built_in: bool, code: str) -> str:
    known = [(forms, form) for forms, form, words in _messages(code) if words in text]
    said, at = [], 0
    while found := next(_readings(text, at, known, is_of_built_in), None):
        sentence, at = found
        said.append(sentence)
    return joined([*said, text[at:]])


@lru_cache(maxsize=1)
def _messages(code: str) -> list[tuple[list[str], str, str]]:
    """Each form of each, with its longest run of words. The longest come first."""
    whole = [(forms, form) for forms in messages_of(code) for form in forms if form.endswith(".")]
    found = [(forms, form, max(re.split(r"\{.*?\}", form), key=len)) for forms, form in whole]
    return sorted((each for each in found if len(each[2]) >= _FEWEST_LETTERS), key=lambda each: -len(each[1]))


def _readings(
    text: str, at: int, known: list[tuple[list[str], str]], is_of_built_in: bool
) -> Iterator[tuple[str, int]]:
    """The sentence that begins here, translated, and where the next one begins."""
    for forms, form in known:
        parts = list(Formatter().parse(form))
        pattern = "".join(re.escape(words) + _LIST * bool(name) for words, name, *_ in parts)
        if found := re.compile(pattern + "(?: |$)").match(text, at):
            named = [(name, spec) for _, name, spec, _ in parts if name]
            with suppress(KeyError, ValueError):  # a file's note may only look like this message
                blanks = {
                    name: int(value.replace(",", "")) if spec else _value(value, is_of_built_in)
                    for (name, spec), value in zip(named, found.groups(), strict=True)
                }
                if len(forms) == 1:
                    yield tr(form, **blanks), found.end()
                else:
                    count = int(str(blanks.pop("count", 1 + forms.index(form))).replace(",", ""))
                    yield tr_count(forms[0], forms[1], count, **blanks), found.end()


def _value(text: str, is_of_built_in: bool) -> str:
    def item(written: str) -> str:
        if written.startswith("“"):
            return quoted(marked(written[1:-1]) if is_of_built_in else written[1:-1])
        count, _, more = written.partition(" ")
        return tr_count("{count} more", "{count} more", int(count.replace(",", ""))) if more else written

    items = _ITEMS.findall(text)
    return listed(items, item, len(items))
