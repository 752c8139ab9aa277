import pytest

from linreg_pure import read_table


@pytest.fixture
def read(tmp_path):
    """`read_table` on a file with some text or bytes."""

    def reader(text, *arguments, **options):
        path = tmp_path / "table.csv"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return read_table(path, *arguments, **options)

    return reader
