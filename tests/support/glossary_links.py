"""Link the first use of each term to the glossary, in the lessons that you name."""

import re
import sys
from pathlib import Path

import nbformat

from kmeans_teach.site.glossary import FILE, LINK, anchor, meanings

# Some terms are ordinary verbs too, so they count only after a word that makes them nouns.
NOUN = r"\b(?:a|the|one|two|each|every|any|that|same|poor|bad|random|single|four|six|eight) "
# A term's forms, where they are not just the term and its plural. Group 1, if any, is the link.
FORMS = {
    "boundary": r"boundary|boundaries",
    "cluster": r"cluster(?:s|ed|ings?)?",
    "converge": r"converge[sd]?|converging",
    "eps": r"`eps`|eps",
    "Euclidean distance": r"Euclidean(?: distance)?",
    "hierarchy": r"hierarchy|hierarchies|hierarchical clustering",
    "k-means++": r"k-means\+\+",
    "mean": rf"(?:{NOUN}|\bits |\btheir )(means?)",
    "min-max scaling": r"min-max scal(?:e|ing)",
    "PCA": r"PCA|principal component analysis",
    "run": NOUN + r"(runs?)",
    "skewed": r"skew(?:ed)?",
    "standardise": r"standardis(?:e|es|ed|ing)",
    "start": NOUN + r"(starts?)",
}
# Headings, code, formulas, other links, tags, and the options of an exercise.
NOT_PROSE = re.compile(
    r"^#.*|```[\s\S]*?```|`[^`]*`|\$\$[\s\S]*?\$\$|\$[^$\n]*\$|\[[^\]]*\]\([^)]*\)|<[^>\n]*>"
    r"|^(?:- |\| )\*\*[a-z]\.?\*\*.*",
    re.MULTILINE,
)


def first_use(term, text):
    """Where it is, as (start, end), or None."""
    forms = FORMS.get(term, f"{re.escape(term)}s?")
    hidden = NOT_PROSE.sub(
        lambda it: it[0] if re.fullmatch(forms, it[0]) else "\0" * len(it[0]), text
    )
    found = re.search(rf"(?<![\w-])(?:{forms})(?![\w+-])", hidden, re.IGNORECASE)
    return found and found.span(found.lastindex or 0)


def link_terms(cells):
    """A cell that only the notebook shows is passed over, so that the site has every link too."""
    prose = [cell for cell in cells if cell.cell_type == "markdown"]
    for cell in prose:
        cell.source = LINK.sub(r"\g<words>", cell.source)
    prose = [cell for cell in prose if "notebook-only" not in cell.metadata.get("tags", [])]
    for term in sorted(meanings(), key=len, reverse=True):  # "core point" before "point"
        for cell in prose:
            if span := first_use(term, text := cell.source):
                start, end = span
                link = f"[{text[start:end]}]({FILE}#{anchor(term)})"
                cell.source = text[:start] + link + text[end:]
                break


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:]):
        book = nbformat.read(path, as_version=4)
        link_terms(book.cells)
        nbformat.write(book, path)
