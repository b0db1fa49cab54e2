"""The most that we take on."""

MAX_BYTES = 500_000_000
MAX_ROWS = 5_000_000
MAX_FEATURES = 5_000


def check_size(rows: int = 0, features: int = 0) -> None:
    """Refuse a table that is past the limits."""
    if rows > MAX_ROWS:
        raise ValueError(
            f"The data has more than {MAX_ROWS:,} rows, which is the limit. Use a sample of them."
        )
    if features > MAX_FEATURES:
        raise ValueError(
            f"The data has {features:,} columns and the limit is {MAX_FEATURES:,}. "
            "Keep the ones that you want to cluster on."
        )
