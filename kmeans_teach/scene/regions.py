"""The part of the picture that is nearest to each centroid."""

import numpy as np

from ..algorithm.distances import chunks
from ..algorithm.step import Floats, Ints
from .view import View


def regions(centroids: Floats, view: View, manhattan: bool) -> tuple[Floats, Ints]:
    """Polygons for centroids of shape (sets, k, 2), as fractions of the frame.

    Returns all their corners in one list, and how many belong to each, as (sets, k).
    """
    sets, k, _ = centroids.shape
    sites, sides = view.fractions(centroids), (view.high - view.low) / (view.high - view.low).max()
    if manhattan:
        rays = int(np.clip(4e6 / (sets * k * k), 120, 1440))
        parts = [_along_rays(sites[part], sides, rays) for part in chunks(sets, k * k * rays)]
    else:
        work = k * (k + 4) ** 2
        parts = [_between_straight_fences(sites[part], sides) for part in chunks(sets, work)]
    return np.vstack([corners for corners, _ in parts]), np.vstack([n for _, n in parts])


def _between_straight_fences(sites: Floats, sides: Floats) -> tuple[Floats, Ints]:
    """A region is where ``normal · x ≤ limit`` for one fence per rival and four for the frame."""
    sets, k, _ = sites.shape
    own, rival = sites[:, :, np.newaxis], sites[:, np.newaxis]
    normals = (rival - own) * sides**2
    limits = (normals * (rival + own) / 2).sum(axis=-1)
    lengths = np.linalg.norm(normals, axis=-1)
    # Of two centroids on one spot, the lower number wins every tie.
    hidden = np.tril(lengths == 0, -1).any(axis=-1)
    with np.errstate(all="ignore"):  # a centroid's fence with itself is NaN, and drops out below
        frame = np.broadcast_to([[1, 0, 1], [0, 1, 1], [-1, 0, 0], [0, -1, 0]], (sets, k, 4, 3))
        fences = np.concatenate([normals, limits[..., None]], axis=-1) / lengths[..., None]
        fences = np.concatenate([fences, frame], axis=2)
        angles = np.arctan2(fences[..., 1], fences[..., 0])
        fences = np.take_along_axis(fences, angles.argsort()[..., None], axis=2)
        normals, limits = fences[..., :2], fences[..., 2]

        # Walk along each fence, from its foot, and see what stretch the other fences leave of it.
        feet, ways = normals * limits[..., None], normals[..., ::-1] * [-1, 1]
        room = limits[:, :, None] - feet @ normals.swapaxes(2, 3)
        closing = ways @ normals.swapaxes(2, 3)
        first = np.where(closing < -1e-12, room / closing, -np.inf).max(axis=-1)
        last = np.where(closing > 1e-12, room / closing, np.inf).min(axis=-1)
        shut_out = ((abs(closing) <= 1e-12) & (room < -1e-12)).any(axis=-1)
        edge = (first < last) & np.isfinite(first) & ~shut_out & ~hidden[..., None]
        return (feet + first[..., None] * ways)[edge], edge.sum(axis=-1)


def _along_rays(sites: Floats, sides: Floats, rays: int) -> tuple[Floats, Ints]:
    """Manhattan boundaries bend. But all of a region is in sight of its centroid, so walk out from
    the centroid in many directions, each time until a rival or the frame is reached."""
    sets, k, _ = sites.shape
    to_corners = np.array([[0, 0], [0, 1], [1, 0], [1, 1]]) - sites[:, :, np.newaxis]
    evenly = np.broadcast_to((np.arange(rays) + 0.37) * 2 * np.pi / rays - np.pi, (sets, k, rays))
    angles = np.sort(np.append(evenly, np.arctan2(*to_corners.T[::-1]).T, axis=-1))
    ways = np.stack([np.cos(angles), np.sin(angles)], axis=-1)
    strides = ways * sides
    rivals = (sites[:, np.newaxis] - sites[:, :, np.newaxis]) * sides
    # A hair's breadth settles ties, which here can be whole areas, for the lower number.
    favour = np.where(np.arange(k)[:, np.newaxis] <= np.arange(k), 1e-9, -1e-9)

    # |a| + |b| is the largest of ±a ±b. For each choice of signs, our lead shrinks steadily.
    reach = np.zeros((sets, k, k, angles.shape[-1]))
    with np.errstate(all="ignore"):
        for signs in np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]]):
            lead = favour - rivals @ signs
            rate = (abs(strides) - strides * signs).sum(axis=-1)
            np.fmax(reach, lead[..., np.newaxis] / rate[:, :, np.newaxis], out=reach)
        to_frame = abs(((ways > 0) - sites[:, :, np.newaxis]) / ways)
    lengths = np.fmin(reach.min(axis=2), np.fmin(to_frame[..., 0], to_frame[..., 1]))
    outline = sites[:, :, np.newaxis] + lengths[..., np.newaxis] * ways

    before, after = outline - np.roll(outline, 1, axis=2), np.roll(outline, -1, axis=2) - outline
    turning = before[..., 0] * after[..., 1] - before[..., 1] * after[..., 0]
    is_corner = abs(turning) > 1e-7 * np.prod(np.linalg.norm([before, after], axis=-1), axis=0)
    return outline[is_corner], is_corner.sum(axis=-1)
