"""The columns of a reader's table that can serve as two features and a class."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bayeslab.readers.categories import is_like_a_class
from bayeslab.readers.numeric import varying_numbers

MOST_CLASSES = 12


class Columns(NamedTuple):
    """A table, with the columns that can serve as features and those that can serve as the class."""

    table: Mapping[str, Any]
    features: list[str]
    targets: list[str]


def usable_columns(table: Mapping[str, Any]) -> Columns:
    """The likeliest class is the last of the ``targets``."""
    features = varying_numbers(table)
    if len(features) < 2:
        raise ValueError(f"This lab needs two numeric columns that vary; the table has {len(features)}.")
    targets = [
        name
        for name in table
        if 2 <= len(set(table[name][present(table[name])])) <= MOST_CLASSES and len({*features} - {name}) >= 2
    ]
    if not targets:
        raise ValueError(f"Besides two numeric columns, this lab needs one with 2 to {MOST_CLASSES} classes.")
    targets.sort(key=lambda name: (is_like_a_class(name, table[name].tolist()), name not in features))
    return Columns(table, features, targets)


def present(column: NDArray[Any]) -> Any:
    return np.isfinite(column) if column.dtype.kind == "f" else column != np.array(None)


def as_labels(column: NDArray[Any]) -> NDArray[Any]:
    """A column of classes as text.

    >>> as_labels(np.array([0.0, 1.0])).tolist()
    ['0', '1']
    """
    cells = column.tolist()
    # Rows of one class then share one string, which is much quicker to look up and compare.
    names = {cell: str(cell).removesuffix(".0") if isinstance(cell, float) else cell for cell in set(cells)}
    return np.array([names[cell] for cell in cells], dtype=object)
