"""What a student has chosen and written. It is saved and handed in, so it holds no row."""

from dataclasses import asdict, dataclass, field, fields
from typing import Any, NamedTuple, Self

from ..run import Run


class Rubric(NamedTuple):
    prompt: str
    good: str
    weak: str


RUBRIC = {
    "question": Rubric(
        "Who wants these clusters, and why?",
        "says who will use the clusters, and for what.",
        "says only “I ran k-means.”",
    ),
    "data": Rubric(
        "What did you cluster?",
        "gives the source, the rows used and left out, and the features, with a reason.",
        "lists every column.",
    ),
    "method": Rubric(
        "How did you do it, and why this k?",
        "gives the scaling, the restarts, the seed, k, and the evidence for that k.",
        "says “The elbow proves that there are three.”",
    ),
    "clusters": Rubric(
        "What did you find?",
        "gives each cluster a name, a size and means in original units.",
        "gives cluster numbers or z-scores.",
    ),
    "limits": Rubric(
        "How far can it be trusted?",
        "says whether they are groups or slices, and what could change the answer.",
        "claims causes, or types that were not measured.",
    ),
}
SCALINGS = {"standardise": True, "minmax": "minmax", "none": False}
MOST_KS = (8, 12, 20)


def name_part(cluster: int) -> str:
    return f"name of cluster {cluster}"


def sentence_part(cluster: int) -> str:
    return f"about cluster {cluster}"


@dataclass
class Settings:
    """The choices for one file. An empty or missing one is left to the toolkit."""

    reading: dict[str, str] = field(default_factory=dict)  # by the keywords of ``read_table``
    features: list[str] | None = None
    logs: list[str] = field(default_factory=list)
    names: str | None = None  # the column that names the rows; "" for none
    scaling: str = "standardise"
    most_k: int = MOST_KS[0]
    k: int = 0
    swaps: bool = False

    def copy_from(self, run: Run) -> None:
        """Take a run's k and its scaling."""
        logs = run.options["log"]
        self.logs = run.columns if logs is True else logs or []
        self.scaling = next(name for name in SCALINGS if SCALINGS[name] == run.standardize)
        self.k = run.k
        if run.k > self.most_k:
            self.most_k = next((most for most in MOST_KS if most >= run.k), MOST_KS[-1])


@dataclass
class Work:
    """Its saved form is a stored format, which docs/explore.md describes.

    Attributes
    ----------
    parts : the text of each box
    written_for : for each box, the digest of the clusters or the method that it was written for
    clusters, method, k : those digests and k as they stand; empty until there is a run
    file, contents : the file's name, and a digest of its bytes
    source : the digest of the file that ``explore`` was given, if any
    """

    parts: dict[str, str] = field(default_factory=dict)
    written_for: dict[str, str] = field(default_factory=dict)
    clusters: str = ""
    method: str = ""
    k: int = 0
    file: str = ""
    contents: str = ""
    source: str = ""
    step: int = 0
    settings: Settings = field(default_factory=Settings)

    def subject(self, part: str) -> str:
        """The digest of what this box is about. The question comes before any clusters."""
        return "" if part == "question" else self.method if part in RUBRIC else self.clusters

    def text(self, part: str) -> str:
        return self.parts.get(part, "").strip()

    def is_outdated(self, part: str) -> bool:
        is_the_students = part != "settings" and bool(self.text(part))
        return is_the_students and self.written_for.get(part, "") != self.subject(part)

    def current(self, part: str) -> str:
        """The text of a box, unless it is out of date."""
        return "" if self.is_outdated(part) else self.text(part)

    @property
    def names(self) -> list[str]:
        """Each cluster's name, or "" if it has none that is up to date."""
        return [" ".join(self.current(name_part(cluster)).split()) for cluster in range(self.k)]

    def saved(self) -> dict[str, Any]:
        return asdict(self) | {"outdated": list(filter(self.is_outdated, self.parts))}

    @classmethod
    def restored(cls, saved: Any) -> Self:
        """Whatever is sound in a saved copy, which may have come from a damaged file."""
        work = cls(**_sound(cls, saved))
        settings = work.settings = Settings(**_sound(Settings, saved.get("settings")))
        if settings.scaling not in SCALINGS or settings.most_k not in MOST_KS:
            work.settings = Settings()
        work.k = min(work.k, MOST_KS[-1])
        return work


def _sound(kind: Any, saved: Any) -> dict[str, Any]:
    """The saved values that have their field's type. Lists and dicts hold only text."""
    saved, sound = saved if isinstance(saved, dict) else {}, {}
    for one in fields(kind):
        value = saved.get(one.name)
        items = value.values() if isinstance(value, dict) else value
        found: Any = type(value)
        if isinstance(value, dict | list) and all(isinstance(item, str) for item in items):
            found = dict[str, str] if isinstance(value, dict) else list[str]
        if one.type in (found, found | None if value is not None else None):
            sound[one.name] = value
    return sound
