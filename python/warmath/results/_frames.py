"""Tables for pandas, which is optional."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from .._writing import as_setting

if TYPE_CHECKING:
    from pandas import DataFrame


def frame(rows: Iterable[Mapping[str, Any]], columns: Sequence[str] | None = None) -> DataFrame:
    """Whole numbers stay whole in a column with gaps, which matters for seeds and ids."""
    try:
        import pandas
    except ImportError as error:
        raise ImportError('`to_pandas` needs pandas: pip install "warmath[pandas]"') from error
    rows = list(rows)

    def column(name: str) -> Any:
        cells = [row.get(name) for row in rows]
        kinds = set(map(type, cells))
        # Parquet and polars refuse a column that has both text and numbers.
        if str in kinds:
            return [None if cell is None else as_setting(cell) for cell in cells]
        has_gaps = kinds == {int, type(None)}
        return pandas.array(cells, dtype="Int64") if has_gaps else cells

    names = columns or dict.fromkeys(name for row in rows for name in row)
    return pandas.DataFrame({name: column(name) for name in names})
