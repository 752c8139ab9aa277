"""The file that --save writes: the estimator's dictionary, and the columns that feed it."""

import json
import os
import shutil
from typing import Any, Optional

from ..errors import DataError
from ..estimator.regression import LinearRegression
from ..estimator.saving import DAMAGED, checksum
from ..files.columns import Levels
from ..files.table import Selection

Features = list[tuple[str, Optional[list[str]]]]  # each column's name, and its levels if text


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


def model_text(model: LinearRegression, selection: Selection) -> str:
    columns = [
        {"name": column.name, "levels": column.levels if isinstance(column, Levels) else None}
        for column in selection.features
    ]
    table = {"target": selection.target.name, "columns": columns}
    saved = {**model.to_dict(), "table": table, "table_checksum": checksum(table)}
    return json.dumps(saved, indent=1) + "\n"


def load_model(path: str) -> tuple[LinearRegression, str, Features]:
    """(model, target, features). A model saved from Python has one column for each feature."""
    with open(path, "rb") as file:
        try:
            saved: Any = json.load(file)
        except (ValueError, RecursionError):
            raise DataError(
                f"{path} is not a saved model, or is damaged. Give a file from fit --save first,"
                " and then the data."
            ) from None
    model = LinearRegression.from_dict(saved)
    if "table" not in saved and "table_checksum" not in saved:
        names = saved["feature_names"] or [f"column{j + 1}" for j in range(model.n_features_in_)]
        return model, "y", [(name, None) for name in names]
    table = saved.get("table")
    if saved.get("table_checksum") != checksum(table):
        raise DataError(DAMAGED)
    return model, table["target"], [(c["name"], c["levels"]) for c in table["columns"]]
