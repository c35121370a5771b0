"""The outline of a region, from a grid of numbers that are positive inside it."""

import numpy as np

from bayeslab.arrays import Floats


def _cuts(case: int) -> list[tuple[int, int, int, int]]:
    """How the outline crosses a cell whose corners are inside where ``case`` has a bit.

    Each cut goes from one side to another, and a side is named by its inner corner and its outer one.
    """
    inside = [case >> corner & 1 for corner in range(4)]
    cuts = []
    for k in range(4):
        if inside[k] and not inside[k - 3]:
            back = next(corner for corner in range(k + 2, k + 5) if inside[corner % 4])
            cuts.append((k, (k + 1) % 4, back % 4, (back - 1) % 4))
    return cuts


CUTS = [_cuts(case) for case in range(16)]


def outline(x: Floats, y: Floats, z: Floats) -> Floats:
    """Closed loops around where ``z[row, column]`` is positive: a point a row, and NaN after each loop.

    This is marching squares. A hole's loop runs the other way round, so filling leaves it empty. The grid's
    rim counts as outside, and should lie beyond what is shown.
    """
    z = z.copy()
    z[[0, -1]] = z[:, [0, -1]] = 0
    inside, width = (z > 0).ravel(), len(x)
    # A point of the grid goes by its place in the flattened grid, and a cell by its first corner.
    ring = [0, 1, width + 1, width]
    cases = sum(inside[step:][: z.size - width - 1] << corner for corner, step in enumerate(ring))
    cells = np.flatnonzero(np.asarray(cases) % 15)
    following = {
        (cell + ring[a], cell + ring[b]): (cell + ring[c], cell + ring[d])
        for cell, case in zip(cells.tolist(), np.take(cases, cells).tolist(), strict=True)
        for a, b, c, d in CUTS[case]
    }

    crossings, ends = [], []
    while following:
        crossing = next(iter(following))
        while crossing in following:
            crossings.append(crossing)
            crossing = following.pop(crossing)
        crossings.append(crossing)
        ends.append(len(crossings))

    inner, outer = np.array(crossings, dtype=int).reshape(-1, 2).T
    share = z.take(outer) / (z.take(outer) - z.take(inner))
    start, stop = (np.array([x[places % width], y[places // width]]) for places in (inner, outer))
    points: Floats = np.insert((stop + share * (start - stop)).T, ends, np.nan, axis=0)
    # Most of a loop may run along the rim, where only the corners are needed.
    is_level = np.diff(points, axis=0, prepend=np.nan, append=np.nan) == 0
    return np.asarray(points[~(is_level[:-1] & is_level[1:]).any(axis=1)])
