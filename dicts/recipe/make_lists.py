"""Writes the shipped word lists from YAWL, the pinned sources and the labels. It needs apt, npm and pip."""

import argparse
import math
import os
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path

import labels
import sources

DICTS = Path(__file__).parent.parent
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "tilewalk-lists"

#: SCOWL's levels up to this one are `english-modern`.
MODERN_LEVEL = 70
#: A word that is not in `english-common` ranks below this many that are. The generator picks from the first 20,000.
VETTED_RANKS = 22_000


class Usage:
    """How much each word is used, in speech and in writing."""

    def __init__(self, scowl: sources.Scowl) -> None:
        self.levels = scowl.levels
        self.written = sources.written_counts(CACHE)
        self.spoken: dict[str, float] = {}
        for word, count in sources.spoken_counts(CACHE).items():
            # Most uses of Bill and Rose are the names. Those of Hello only start a sentence.
            is_mostly_a_name = not word.islower() and word.lower() in scowl.names
            self.spoken[word.lower()] = count / 20 if is_mostly_a_name else count
        self.scale = 1e9 / math.sqrt(sum(self.spoken.values()) * sum(self.written.values()))

    def per_billion(self, word: str) -> float:
        """The geometric mean of the two, so that a word must be common in both to rank high."""
        # Where a source lacks the word, its level stands in for a count below the source's lowest.
        unseen = 2 ** (-self.levels.get(word, 95) / 20)
        spoken, written = self.spoken.get(word, 0) + unseen, self.written.get(word, 0) + 20_000 * unseen
        return self.scale * math.sqrt(spoken * written)

    def is_known(self, word: str) -> bool:
        """Whether an adult is likely to know it. The rarer SCOWL takes it to be, the more use it must have."""
        level = self.levels.get(word, 95)
        needed = 25 if level <= 20 else 100 if level <= 35 else 200 if level <= 50 else 450
        return level <= MODERN_LEVEL and self.per_billion(word) >= needed


def inflections(word: str) -> set[str]:
    """What regular endings would make of a word. Most are no words."""
    if word.endswith("y") and word[-2] not in "aeiou":
        return {word[:-1] + "ies", word[:-1] + "ied", word + "ing"}
    stem = word.removesuffix("e")
    plural = word + "es" if word.endswith(("s", "x", "z", "ch", "sh")) else word + "s"
    return {plural, stem + "ed", stem + "ing"}


def common_words(allowed: set[str], usage: Usage) -> set[str]:
    unfit = labels.read("uncommon")
    known = {word for word in allowed - unfit if usage.is_known(word)} | labels.read("common")
    # Whoever knows cupcake knows cupcakes, if anybody writes it.
    forms = {form for word in known if len(word) > 3 for form in inflections(word)}
    attested = {form for form in forms if usage.levels.get(form, 95) <= 50 and usage.per_billion(form) >= 60}
    return (known | attested) & allowed - unfit


def counts(english: set[str], vetted: set[str], usage: Usage) -> dict[str, int]:
    """Uses in a billion words. That of an unvetted word is squeezed, as it is often a name's or an abbreviation's."""
    uses = {word: usage.per_billion(word) for word in english}
    ceiling = sorted((uses[word] for word in vetted), reverse=True)[VETTED_RANKS]
    return {
        word: math.ceil(use if word in vetted else use * ceiling / (use + ceiling))
        for word, use in uses.items()
    }


def make() -> dict[str, str]:
    """The text of each list, by its name."""
    scowl = sources.scowl(CACHE)
    usage = Usage(scowl)
    yawl = set((DICTS / "yawl.txt").read_text(encoding="utf-8").split())
    modern = {word for word, level in scowl.levels.items() if level <= MODERN_LEVEL}
    every = yawl | modern

    slurs = labels.read("slurs", every)
    flagged = sources.flagged_words(CACHE) & every | labels.read("offensive", every)
    offensive = slurs | flagged - labels.read("innocent", every)
    modern -= offensive
    english = (yawl | modern) - slurs
    common = common_words(english - offensive, usage)
    count = counts(english, common, usage)
    return {
        "english": text(english, count),
        "english-common": text(common, count),
        "english-modern": text(modern, count),
        "english-slurs": text(slurs),
        "english-offensive": text(offensive),
    } | {f"{language}-offensive": text(labels.read(language)) for language in ["de", "es", "fr"]}


def text(words: Iterable[str], count: Mapping[str, int] | None = None) -> str:
    return "".join(f"{word} {count[word]}\n" if count else f"{word}\n" for word in sorted(words))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if a list would change")
    check = parser.parse_args().check
    for name, content in make().items():
        path = DICTS / f"{name}.txt"
        if path.exists() and path.read_bytes() == content.encode():
            continue
        if check:
            sys.exit(f"{path.name} is not what the recipe makes: change the labels and run {sys.argv[0]}")
        path.write_bytes(content.encode())


if __name__ == "__main__":
    main()
