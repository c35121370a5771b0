"""Tables, in a lab's view or in a chapter."""

from collections.abc import Callable, Iterable
from functools import cached_property
from numbers import Integral, Real
from typing import Any

from livelab.base.formats import number
from livelab.base.shown import Shown

Rows = Iterable[Iterable[Any]]


class Table(Shown):
    """Rows under a header. Numbers are set to ``digits`` significant digits, and text stays text.

    Cells whose (row, column) is in ``marked`` are emphasised. A lab's table has a ``caption``; a chapter's
    takes its caption from the cell's options. If the ``rows`` are slow to work out, give a function that
    returns them: a drag does not wait for a table that is out of sight.
    """

    def __init__(
        self,
        header: Iterable[str],
        rows: Rows | Callable[[], Rows],
        caption: str = "",
        *,
        digits: int = 3,
        marked: Iterable[tuple[int, int]] = (),
    ) -> None:
        self.header = [str(title) for title in header]
        self.caption, self.marked, self._digits = caption, set(marked), digits
        if callable(rows):
            self._work_out = rows
        else:
            self._cells = self._checked(rows)

    @cached_property
    def _cells(self) -> list[list[Any]]:
        return self._checked(self._work_out())

    @cached_property
    def rows(self) -> list[list[str]]:
        """The cells as they are written."""
        return [[_cell(cell, self._digits) for cell in row] for row in self._cells]

    @cached_property
    def numeric(self) -> list[bool]:
        """For each column, whether it holds numbers."""
        return [any(_is_number(row[column]) for row in self._cells) for column in range(len(self.header))]

    def _checked(self, rows: Rows) -> list[list[Any]]:
        cells = [list(row) for row in rows]
        if any(len(row) != len(self.header) for row in cells):
            raise ValueError(f"Every row needs {len(self.header)} cells, one for each title in the header.")
        return cells


def _is_number(cell: Any) -> bool:
    return isinstance(cell, Real) and not isinstance(cell, bool)


def _cell(cell: Any, digits: int) -> str:
    if not _is_number(cell):
        return "–" if cell is None else str(cell)
    return f"{cell:,}".replace("-", "−") if isinstance(cell, Integral) else number(cell, digits)
