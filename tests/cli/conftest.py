import pytest

from linreg_pure.cli.main import main


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """The command line, in an empty folder: its output or, if it `fails`, its message."""
    monkeypatch.chdir(tmp_path)

    def runner(*arguments, fails=False):
        try:
            status = main(list(map(str, arguments)))
        except SystemExit as stop:
            status = stop.code
        out, err = capsys.readouterr()
        assert bool(status) == fails, err
        if fails:
            assert not out and err.startswith("error: ") and err.count("\n") <= 2
        runner.notes = err
        return err if fails else out

    return runner
