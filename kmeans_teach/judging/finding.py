"""One thing that is wrong with a clustering, and how to say what to try."""

from dataclasses import dataclass
from textwrap import fill

from ..algorithm.step import Ints
from ..run import Run


@dataclass(frozen=True, eq=False, repr=False)
class Finding:
    """One fault. ``better`` is a run without it, and ``rows`` are input rows to blame."""

    kind: str
    evidence: str
    advice: str
    restarts_help: bool = False
    better: Run | None = None
    rows: Ints | None = None

    def __repr__(self) -> str:
        restarts = "would" if self.restarts_help else "would not"
        text = f"{self.kind}: {self.evidence} Restarts {restarts} help. {self.advice}"
        return fill(text, 96, subsequent_indent="    ", break_on_hyphens=False)


@dataclass(frozen=True)
class Remedies:
    """What to try, in the keywords of the library that made the run."""

    refill: str
    search_harder: str
    standardise: str
    take_logs: str
    k: str

    @staticmethod
    def of(run: Run) -> "Remedies":
        is_from_a_model = hasattr(run, "pipeline")  # asking by its class would import scikit-learn
        return SCIKIT_LEARNS if is_from_a_model else OURS


OURS = Remedies(
    refill='Use the default start, or empty="relocate".',
    search_harder="use the default start, with more restarts or swaps=True.",
    standardise="Use standardize=True",
    take_logs="Use {keywords}",
    k="k = {}",
)
SCIKIT_LEARNS = Remedies(
    refill="Use the default init, or a lower n_clusters.",
    search_harder="use the default init, with a higher n_init, such as n_init=50.",
    standardise="Put a StandardScaler() before the KMeans in a pipeline",
    take_logs="In a pipeline, apply FunctionTransformer(np.log1p) to {features} before scaling",
    k="n_clusters={}",
)
