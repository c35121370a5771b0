"""The class of each training row, checked and numbered."""

import math
import sys
import warnings
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bayeslab.arrays import as_array, is_missing

MOST_CLASSES = 1_000  # every table of counts or of posteriors has a column for each class


def number_classes(y: Any, rows: int) -> tuple[NDArray[Any], NDArray[np.intp]]:
    """The classes in sorted order, and each row's place among them.

    >>> [part.tolist() for part in number_classes(["spam", "ham", "spam"], rows=3)]
    [['ham', 'spam'], [1, 0, 1]]
    """
    labels = one_for_each_row(y, rows).tolist()
    if rows == 0:
        raise ValueError("There are no rows to learn from.")
    different = set(labels)
    if any(map(_is_no_class, different)):
        row = next(row for row, label in enumerate(labels) if _is_no_class(label))
        raise ValueError(f"y has no class for row {row}, counting from 0: it is missing or infinite.")
    if len(different) > max(10, rows / 2) and any(isinstance(x, float) and x % 1 for x in different):
        raise ValueError("y holds continuous measurements, not classes. Cut it into ranges first.")
    if len(different) > MOST_CLASSES:
        raise ValueError(f"y has {len(different):,} classes, and the limit is {MOST_CLASSES:,}. Is it an id?")
    try:
        place = {label: i for i, label in enumerate(sorted(different))}
    except TypeError:
        raise ValueError("y mixes classes of different kinds, such as numbers and text.") from None
    return np.array(list(place)), np.fromiter(map(place.__getitem__, labels), np.intp, rows)


def one_for_each_row(y: Any, rows: int) -> NDArray[Any]:
    # scikit-learn's tools know these faults by their wording.
    column = as_array(y)
    if column.shape == (rows, 1):
        warning = sklearn_kind("DataConversionWarning", UserWarning)
        warnings.warn("A column-vector y was passed when a 1d array was expected.", warning, stacklevel=4)
        return column[:, 0]
    if column.shape != (rows,):
        raise ValueError(
            f"y should be a 1d array, with a class for each of the {rows} rows; its shape is {column.shape}."
        )
    return column


def sklearn_kind(name: str, otherwise: type[Exception]) -> Any:
    """scikit-learn's own class of error or warning, if the caller has it loaded and so may catch it."""
    return getattr(sys.modules.get("sklearn.exceptions"), name, otherwise)


def _is_no_class(label: Any) -> bool:
    return is_missing(label) or label in (math.inf, -math.inf)
