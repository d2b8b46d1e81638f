"""Timing, and the rows that every benchmark reports."""

import time


def best_seconds(function, repeats):
    """The quickest of some calls: other work on the machine only ever adds time."""
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        function()
        times.append(time.perf_counter() - began)
    return min(times)


def row(name, ours_seconds, peer_seconds, target):
    """Times are in milliseconds. A ratio at or above the target meets it."""
    return {
        "name": name,
        "ours": round(ours_seconds * 1000, 3),
        "peer": round(peer_seconds * 1000, 3),
        "ratio": round(peer_seconds / ours_seconds, 2),
        "target": target,
    }


def amount(name, ours, peer, target):
    """A row in another unit, which its name gives."""
    return row(name, ours / 1000, peer / 1000, target)
