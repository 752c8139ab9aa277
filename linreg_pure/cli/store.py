"""The file that --save writes: the estimator's dictionary, and the design that feeds it."""

import json
import os
import re
import shutil
from typing import Any, Optional

from ..errors import DataError
from ..estimator.regression import LinearRegression
from ..files.cells import Numbers
from ..files.dates import Dates
from ..files.design import Design, Levels, Reader, products_named
from ..keeping.saving import DAMAGED, checksum


def check_outputs(data: str, model: Optional[str], plot: Optional[str]) -> None:
    """Refuse to write over the data, or to save over any file but an earlier model."""
    paths = [path for path in (data, model, plot) if path]
    if len(set(map(os.path.realpath, paths))) < len(paths):
        raise DataError(
            "FILE, --save and --plot would overwrite each other. Give each its own name."
        )
    if plot and not plot.lower().endswith(".svg"):
        raise DataError(f"--plot writes SVG. Give a name that ends in .svg, not {plot!r}.")
    if model and os.path.isfile(model) and os.path.getsize(model) and not _is_model(model):
        raise DataError(
            f"--save would overwrite {model}, which is not a saved model. Give another name, or"
            " delete that file first."
        )


def _is_model(path: str) -> bool:
    with open(path, "rb") as file:
        return file.read(1) == b"{" and bool(re.search(rb'"format":\s*"linreg_pure"', file.read()))


def write_files(contents: dict[str, str]) -> None:
    """Write each file beside its place and then move it there, so that none is half written."""
    drafts: dict[str, str] = {}
    try:
        for path, text in contents.items():
            if os.path.exists(path) and not os.path.isfile(path):
                raise DataError(f"Cannot write {path}: it is not a plain file. Give a file's name.")
            place = os.path.realpath(path)
            draft = f"{place}.{os.urandom(4).hex()}.tmp"
            with open(draft, "x", encoding="utf-8") as file:
                drafts[draft] = place
                if os.path.exists(place):
                    shutil.copymode(place, draft)
                file.write(text)
                file.flush()
                os.fsync(file.fileno())
        for draft, place in drafts.items():
            os.replace(draft, place)
    except OSError as error:
        raise DataError(f"Cannot write {path}: {error.strerror}. Choose another place.") from None
    finally:
        for draft in filter(os.path.exists, drafts):
            os.remove(draft)


def model_text(model: LinearRegression, design: Design) -> str:
    table = _table_of(design)
    saved = {**model.to_dict(), "table": table, "table_checksum": checksum(table)}
    return json.dumps(saved, indent=1) + "\n"


def load_model(path: str) -> tuple[LinearRegression, Design]:
    """A model saved from Python has one column of numbers for each feature."""
    with open(path, "rb") as file:
        try:
            saved: Any = json.load(file)
        except (ValueError, RecursionError):
            raise DataError(
                f"{path} is not a saved model, or is damaged. Give a file from fit --save first,"
                " and then the data."
            ) from None
    model = LinearRegression.from_dict(saved)
    names = saved["feature_names"] or [f"column{j + 1}" for j in range(model.n_features_in_)]
    if "table" not in saved and "table_checksum" not in saved:
        table: Any = {"target": "y", "columns": [{"name": name} for name in names]}
    elif saved.get("table_checksum") != checksum(table := saved.get("table")):
        raise DataError(DAMAGED)
    try:
        return model, _design_of(table, names)
    except (LookupError, TypeError, AttributeError):
        raise DataError(DAMAGED) from None


def _table_of(design: Design) -> dict[str, Any]:
    columns = [{"name": name, **_entry_of(column)} for name, column in design.columns.items()]
    terms = {"target": design.target, "features": design.features, "weights": design.weights}
    return {"columns": columns, **terms, "missing": list(design.missing)}


def _design_of(table: dict[str, Any], names: list[str]) -> Design:
    """`names` are those of X's columns. Version 1 has only a target, and columns as features."""
    columns = {entry["name"]: _column_of(entry) for entry in table["columns"]}
    features = table.get("features", list(columns))
    weights, missing = table.get("weights"), table.get("missing", [])
    products = products_named(names, features, columns)
    return Design(columns, features, products, table["target"], weights, missing)


def _entry_of(column: Reader) -> dict[str, Any]:
    if isinstance(column, Levels):
        return {"levels": column.levels}
    if isinstance(column, Dates):
        return {"date_format": column.spelling, "start": column.start, "middle": column.middle()}
    return {"decimal": column.decimal, "unit": column.unit()}


def _column_of(entry: dict[str, Any]) -> Reader:
    if entry.get("levels") is not None:
        return Levels(entry["name"], entry["levels"], strict=True)
    if entry.get("date_format"):
        return Dates(entry["name"], entry["date_format"], entry.get("start"), entry.get("middle"))
    return Numbers(entry["name"], entry.get("decimal"), entry.get("unit"))
