"""A photo as a table, with a row for each pixel."""

import io
from typing import Any

import numpy as np
import pandas as pd
from PIL import Image, ImageOps

from ...algorithm.checks import whole_number
from ..limits import check_size
from .sources import opened


def read_photo(source: Any, size: int = 160) -> pd.DataFrame:
    """Read a JPEG, PNG or other picture as a table of pixels, like ``load("photo")``.

    The picture is turned the way up that the camera meant, and laid on white if it is transparent.

    Parameters
    ----------
    source : a path, or an upload, as for ``read_table``.
    size : the most pixels along its longer side. A larger picture is reduced to this.

    Returns
    -------
    pandas.DataFrame
        ``red``, ``green`` and ``blue`` from 0 to 255, indexed by ``row`` and ``column``.
        ``attrs["file"]`` is the file's name, and ``attrs["notes"]`` says if it was reduced.
    """
    size = whole_number("size", size)
    name, raw = opened(source)
    try:
        photo = _in_colour(ImageOps.exif_transpose(Image.open(io.BytesIO(raw))))
    except Image.DecompressionBombError:
        raise ValueError(f"{name} has too many pixels to open. Save a smaller copy.") from None
    except OSError as error:
        raise ValueError(
            f"{name} is not a picture that can be read, or is damaged. Save it as a JPEG or PNG."
        ) from error
    width, height = photo.size
    photo.thumbnail((size, size), Image.Resampling.BOX)
    table = pixel_table(photo)
    reduced = f"Reduced {name} from {width} × {height} to {photo.width} × {photo.height} pixels."
    table.attrs |= {"file": name, "notes": [reduced] if max(width, height) > size else []}
    return table


def _in_colour(photo: Image.Image) -> Image.Image:
    if photo.mode.startswith("I;16"):  # Pillow would clip these greys, not scale them.
        photo = Image.fromarray((np.asarray(photo) >> 8).astype(np.uint8))
    if photo.has_transparency_data:
        white = Image.new("RGBA", photo.size, "white")
        photo = Image.alpha_composite(white, photo.convert("RGBA"))
    return photo.convert("RGB")


def pixel_table(photo: Image.Image) -> pd.DataFrame:
    check_size(rows=photo.width * photo.height)
    # In a picture's own 8 bits, a student's 10 − 20 would come to 246.
    colours = np.asarray(photo, dtype=np.int64).reshape(-1, 3)
    places = pd.MultiIndex.from_product(
        [range(photo.height), range(photo.width)], names=["row", "column"]
    )
    table = pd.DataFrame(colours, index=places, columns=["red", "green", "blue"])
    table.attrs["no_codes"] = list(table.columns)
    return table
