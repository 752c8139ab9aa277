"""Models that earlier releases saved, brought up to today's format."""

from ..aliases import Saved


def migrated(saved: Saved) -> Saved:
    for migrate in (_from_version_1, _from_version_2)[saved["version"] - 1 :]:
        saved = migrate(saved)
    return saved


def _from_version_1(saved: Saved) -> Saved:
    """Version 1 had no weights and no ridge. Of each feature's tally it kept only the precision."""
    count, steps = saved["count"], saved["descent"]
    rounded = [[[digits, count]] if digits else [] for digits in saved["precisions"] + [0]]
    return dict(
        saved,
        settings=dict(saved["settings"], ridge="0x0/0x1"),
        unit=hex(int(saved["sums"][0][0], 16) // count),
        log_weights=hex(0),
        tallies=[{"rounded": pairs, "sizes": []} for pairs in rounded],
        descent=steps and dict(steps, denominator=hex(2 ** steps["bits"])),
    )


def _from_version_2(saved: Saved) -> Saved:
    """Version 2 had one target, and no baselines."""
    steps = saved["descent"]
    return dict(
        saved, target_names=None, baselines=None, targets=1, descents=[steps] if steps else []
    )
