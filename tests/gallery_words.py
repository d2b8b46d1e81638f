"""What the user of the gallery's scenes has typed or named, which no language changes."""

import tempfile

from logitlab.ui.folders import user_folder
from tests.file_driver import HOSTILE
from tests.lessons.assignment import lesson
from tests.text_faults import words_of

# The students of `write_class`, their files, another lesson's title and a reply.
_HAND_INS = "Ada ada Ben ben chen Dana dana Eli cut old logitwork logitlesson Another week It is too slow"
_REPLIES = "It would follow the noise, and do worse on new points."
_LIBRARY = "Input data was truncated"  # msgspec's words for a damaged file


def typed_in(scene):
    long_name = "<b>a malignant tumour</b> with a very long name 恶性"
    by_part_of_name = {
        # Lessons that the user writes.
        "homework": " ".join([*words_of(lesson()), _HAND_INS, _REPLIES, _LIBRARY, "So frac"]),
        "lesson-editor": "At degree, the model gets train right. A line. A curve. Will it do better?",
        # Files and folders, and a table that is set aside.
        "files-keep": f"week logitlab gif marks csv xlsx {HOSTILE}",
        "unexpected-error": f"{user_folder('logs')} {tempfile.gettempdir()} logitlab.log",
        # A class that is renamed, and the titles of data that a scene makes.
        **dict.fromkeys(("long-names", "explain-test-point", "log-odds-many-features"), long_name),
        "piles": "Survey",
        **dict.fromkeys(("counts", "odds-category"), "Doses"),
        **dict.fromkeys(("space-categories", "lift-categories"), "Admissions"),
    }
    return " ".join(words for part, words in by_part_of_name.items() if part in scene)
