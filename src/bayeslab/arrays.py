"""From a caller's table to arrays of numbers, and the ways in which a column can lack a usable variance."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bayeslab.checks import not_overflowed

Floats = NDArray[np.float64]

# Floating point ends near 1e308, so a number beyond this cannot be squared and summed.
LARGEST = 1e140


class BadCell(ValueError, TypeError):
    """A cell that cannot be used. The package promises a ValueError, and scikit-learn expects a TypeError."""


def is_missing(value: Any) -> bool:
    """True of None, and of whatever is not equal to itself: NaN, NaT and pandas' NA."""
    try:
        return value is None or bool(value != value)
    except TypeError:  # pandas' NA refuses to be true or false
        return True


def as_array(values: Any) -> NDArray[Any]:
    if hasattr(type(values), "toarray"):
        raise ValueError("A sparse matrix is not supported: call its toarray first.")
    # Left to itself, numpy would turn the list ["Rain", nan] into the words "Rain" and "nan".
    array = np.asarray(values, dtype=None if hasattr(values, "__array__") else object)
    if array.dtype.kind == "c":
        raise ValueError("Complex data not supported.")
    return array


def columns_of(X: Any) -> dict[Any, NDArray[Any]]:
    """The columns of a DataFrame or a mapping, by name, or of a list of rows, by position.

    >>> {name: column.tolist() for name, column in columns_of([["Rain", 3], ["Sunny", 5]]).items()}
    {0: ['Rain', 'Sunny'], 1: [3, 5]}
    """
    if hasattr(type(X), "toarray") or not hasattr(X, "keys"):  # one kind of sparse matrix has keys
        return _columns_of_rows(as_array(X))
    columns = {name: np.atleast_1d(as_array(X[name])) for name in list(X.keys())}
    if not columns:
        raise ValueError("The table has no features: it needs at least one column.")
    first = next(iter(columns))
    for name, column in columns.items():
        if column.ndim != 1:
            raise ValueError(f"Column {name!r} must be one column; is its name used twice?")
        if len(column) != len(columns[first]):
            raise ValueError(
                f"Column {name!r} has {len(column)} rows, but {first!r} has {len(columns[first])}."
            )
    return columns


def _columns_of_rows(rows: NDArray[Any]) -> dict[Any, NDArray[Any]]:
    # scikit-learn's tools know these faults by their wording.
    if rows.ndim != 2:
        raise ValueError(
            "X must be a table. Reshape your data as a DataFrame, a mapping of columns, "
            "or rows of equal length."
        )
    if rows.shape[1] == 0:
        raise ValueError(f"X has 0 feature(s) (shape={rows.shape}) while a minimum of 1 is required.")
    return dict(enumerate(rows.T))


def as_matrix(columns: Mapping[Any, NDArray[Any]]) -> Floats:
    """The columns side by side, with NaN where a value is missing."""
    # Stored column by column: numpy is slow to work along rows of only a few numbers.
    return np.array([_as_numbers(name, column) for name, column in columns.items()]).T


def _as_numbers(name: Any, column: NDArray[Any]) -> Floats:
    if column.dtype.kind in "mM":
        raise BadCell(f"Column {name!r} must hold numbers only, not dates or durations.")
    if column.dtype.kind not in "biuf":
        try:
            column = np.array([np.nan if is_missing(cell) else float(cell) for cell in column])
        except (TypeError, ValueError, OverflowError) as error:
            raise BadCell(f"Column {name!r} must hold numbers only ({error}).") from None
    if np.isinf(column).any():
        raise ValueError(f"Column {name!r} is infinite in row {np.isinf(column).argmax()}, counting from 0.")
    return column.astype(float)


def standardised(X: Floats) -> Floats:
    """Each column less its mean, over its standard deviation. It must vary, but its units do not matter.

    >>> standardised(np.array([1e160, 3e160])).round(6).tolist()
    [-1.0, 1.0]
    """
    _, exponent = np.frexp(not_overflowed(np.abs(X).max(axis=0)))
    X = np.ldexp(X, -exponent)  # dividing by a power of two loses nothing, and the squares cannot overflow
    return np.asarray((X - X.mean(axis=0)) / X.std(axis=0))


def is_constant(X: Floats) -> NDArray[np.bool_]:
    """For each column, whether the values present differ by no more than rounding.

    >>> is_constant(np.array([[0.3, 1e-30], [0.1 + 0.2, 2e-30]])).tolist()
    [True, False]
    """
    low, high = np.fmin.reduce(X, initial=np.inf), np.fmax.reduce(X, initial=-np.inf)
    return np.asarray(high / 2 - low / 2 <= 0.5e-15 * np.abs(high))  # halved, or the range could overflow


def require_squarable(names: Sequence[Any], X: Floats) -> None:
    """Refuse a column whose variance floating point cannot hold."""
    for name, size in zip(names, np.fmax.reduce(np.abs(X)), strict=True):
        if not 1 / LARGEST < size < LARGEST:
            raise ValueError(f"Column {name!r} is too large or too small to square. Change its units.")


def first_redundant(z: Floats) -> int | None:
    """The first column that is a linear combination of those before it, among columns of mean zero.

    >>> first_redundant(np.array([[1.0, 1, 2], [-1, 1, 0], [0, -2, -2], [0, 0, 0]]))
    2
    """
    # R's diagonal holds the length that each unit column keeps once the earlier ones are projected out.
    kept = np.abs(np.diag(np.linalg.qr(z / np.linalg.norm(z, axis=0), mode="r")))
    return next((j for j, length in enumerate(kept) if length < 1e-6), None)
