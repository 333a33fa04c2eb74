"""Reads the files of `labels/`, which settle what the sources leave open.

A file is words with spaces between them, and comments that start with `#`. Two short forms stand for several words:

    /v = - s ed ing     names a set of endings, where `-` is none
    walk/v              is walk, walks, walked and walking
    *walk*              is every word of the English lists that matches
"""

import fnmatch
import sys
from collections import defaultdict
from collections.abc import Collection
from pathlib import Path

FOLDER = Path(__file__).parent / "labels"


def read(name: str, english: Collection[str] = ()) -> set[str]:
    endings: defaultdict[str, list[str]] = defaultdict(list)
    words: set[str] = set()
    for number, line in enumerate((FOLDER / f"{name}.txt").read_text(encoding="utf-8").splitlines(), 1):
        entries = line.partition("#")[0].split()
        if entries[1:2] == ["="]:
            endings[entries[0].removeprefix("/")] += [ending.strip("-") for ending in entries[2:]]
            continue
        for entry in entries:
            stem, slash, kind = entry.partition("/")
            if "*" in entry:
                found = fnmatch.filter(english, entry)
            else:
                found = [stem + ending for ending in endings[kind]] if slash else [entry]
            if not found or not all(word.isalpha() and word.islower() for word in found):
                sys.exit(f"labels/{name}.txt, line {number}: {entry} does not give words in lower case")
            words.update(found)
    return words
