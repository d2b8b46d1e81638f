"""Save a PNG of each main state of the real window:  python -m tests.gallery DIR [NAME_PREFIX ...]"""

import argparse
import os
import sys
from itertools import product
from pathlib import Path

from logitlab.languages import known_languages
from tests.display import use_private_display
from tests.gallery import SAMPLE, scenes, shown


def main():
    parser = argparse.ArgumentParser(
        prog="python -m tests.gallery", description="Save pictures of the window."
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("prefixes", nargs="*", default=[""], help="only the pictures whose names start so")
    parser.add_argument("--size", default="1280x720")
    parser.add_argument("--language", help="such as zh, ko or pseudo, which then begins each file's name")
    parser.add_argument("--check", action="store_true", help="list faulty text, and picture only that")
    options = parser.parse_args()
    size = tuple(map(int, options.size.split("x")))
    use_private_display(
        "x".join(str(round(side * float(os.environ.get("QT_SCALE_FACTOR", 1)))) for side in size)
    )
    from logitlab.ui.app import application
    from tests.gallery_words import typed_in
    from tests.text_faults import faults_of

    application()
    options.folder.mkdir(parents=True, exist_ok=True)
    known, prefixes = scenes(), tuple(options.prefixes)
    wanted = [(options.language or "en", name) for name in known if name.startswith(prefixes)]
    if not options.language:
        samples = product(known_languages()[1:], SAMPLE)
        wanted += [each for each in samples if "-".join(each).startswith(prefixes)]
    failed = 0
    for language, name in wanted:
        path = options.folder / f"{language}-{name}.png".removeprefix("en-")
        with shown(known[name], language, size) as user:
            faults = faults_of(user, typed_in(name)) if options.check else []
            failed += bool(faults)
            if faults or not options.check:
                assert user.screenshot().save(str(path))
                print(path, *faults, sep="\n  ")
    if options.check:
        print(f"{failed} of {len(wanted)} scenes have faults")
    return int(failed > 0)


if __name__ == "__main__":
    sys.exit(main())
