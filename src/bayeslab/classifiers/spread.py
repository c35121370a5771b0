"""The shape of a normal class: estimating it from residuals, and its density."""

import math
from collections import defaultdict
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bayeslab.arrays import Floats, first_redundant


class Spread(NamedTuple):
    """A covariance matrix, kept as sds and correlations so that units play no part in inverting it."""

    sds: Floats
    correlations: Floats | None = None  # None: the features are independent

    def covariance(self) -> Floats:
        correlations = np.eye(len(self.sds)) if self.correlations is None else self.correlations
        return correlations * np.outer(self.sds, self.sds)

    def log_density(self, residuals: Floats) -> Floats:
        """ln p(x) = −½ r² − ½ ln det Σ − (d/2) ln 2π for each row of x − μ. A NaN is integrated out.

        >>> Spread(np.array([1.0, 5.0])).log_density(np.array([[0.0, np.nan]])).round(4).tolist()
        [-0.9189]
        """
        z = residuals / self.sds
        missing, log_widths = np.isnan(z), np.log(self.sds * math.sqrt(2 * math.pi))
        if not missing.any():
            return np.asarray(_log_heights(z, self.correlations) - log_widths.sum())
        if self.correlations is None:
            return np.asarray(_log_heights(np.where(missing, 0, z), None) - ~missing @ log_widths)
        log_heights = np.zeros(len(z))
        for rows, seen in rows_by_features_seen(z):
            # To integrate a feature out of a normal, strike out its row and column.
            log_heights[rows] = _log_heights(z[rows][:, seen], self.correlations[np.ix_(seen, seen)])
        return np.asarray(log_heights - ~missing @ log_widths)


def _log_heights(z: Floats, correlations: Floats | None) -> Floats:
    """−½ r² − ½ ln det R, for standardised rows whose correlations are R."""
    if correlations is None:
        return np.asarray(-0.5 * (z * z).sum(axis=1))
    root = np.linalg.cholesky(correlations)
    independent = np.linalg.inv(root) @ z.T
    return np.asarray(-0.5 * (independent * independent).sum(axis=0) - np.log(root.diagonal()).sum())


def rows_by_features_seen(X: Floats) -> list[tuple[NDArray[np.intp], NDArray[np.intp]]]:
    """Groups of rows that have the same features present, each with those features."""
    seen = ~np.isnan(X)
    complete = seen.all(axis=1)
    groups = defaultdict(list)
    for row in np.flatnonzero(~complete):
        groups[seen[row].tobytes()].append(row)
    gappy = [(np.array(rows), np.flatnonzero(seen[rows[0]])) for rows in groups.values()]
    return [(np.flatnonzero(complete), np.arange(X.shape[1])), *gappy]


def spread_of(residuals: Floats, names: list[Any], where: str, correlated: bool) -> Spread:
    """The most likely spread for rows of x − μ. ``where`` says in an error whose rows they are."""
    sds = np.sqrt(np.nanmean(residuals**2, axis=0))
    if not sds.all():
        raise ValueError(
            f"Feature {names[sds.argmin()]!r} is constant within {where}, so it has no normal density. "
            "Leave it out, or assume a covariance that pools more."
        )
    if not correlated:
        return Spread(sds)
    z = residuals / sds
    if (redundant := first_redundant(z)) is not None:
        raise ValueError(
            f"Within {where}, feature {names[redundant]!r} is a linear combination of the features before "
            "it, so the covariance is singular. Leave it out, or assume a diagonal covariance."
        )
    return Spread(sds, z.T @ z / len(z))
