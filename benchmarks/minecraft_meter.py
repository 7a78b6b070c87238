"""Measures any run in Minecraft from inside its process: memory, CPU, the bridge, and how primitives end.

with MinecraftMeter() as meter:
    folkmoot.run(world="minecraft", on_progress=meter.on_progress)
print(meter.figures())
"""

import time
from array import array
from collections import Counter, defaultdict
from contextlib import ExitStack
from unittest import mock

import numpy as np
import psutil

from body_bridge.minecraft.bridge import NodeBridge
from body_bridge.minecraft.players import PlayerTracker

_SAMPLE_SECONDS = 5
_MB = 2**20


class MinecraftMeter:
    """Figures cover the time in which the village lives, so not the start-up or the final audit."""

    def __init__(self):
        self.samples = []
        """The simulated time, and each part's resident memory in MB."""
        self._latencies = array("f")
        self._endings = Counter()
        self._cpu = {}
        self._began = self._sampled = None
        self._patches = ExitStack()

    def __enter__(self):
        exchange, end = NodeBridge.exchange, PlayerTracker.end

        def timed_exchange(bridge, orders):
            began = time.perf_counter()
            update = exchange(bridge, orders)
            if self.samples:
                self._latencies.append(time.perf_counter() - began)
            return update

        def counted_end(tracker, outcome, changes):
            if primitive := tracker.players[outcome.who].primitive:
                self._endings[f"{type(primitive).__name__} {outcome.failure or 'done'}"] += 1
            end(tracker, outcome, changes)

        self._patches.enter_context(mock.patch.object(NodeBridge, "exchange", timed_exchange))
        self._patches.enter_context(mock.patch.object(PlayerTracker, "end", counted_end))
        return self

    def __exit__(self, *_):
        self._patches.close()

    def on_progress(self, progress):
        now = time.monotonic()
        if progress.t == 0 or (self._sampled and now - self._sampled < _SAMPLE_SECONDS):
            return
        memory, me = defaultdict(float), psutil.Process()
        for process in (me, *me.children(recursive=True)):
            try:
                part = "engine" if process == me else _part_of(process)
                memory[part] += process.memory_info().rss / _MB
                used = sum(process.cpu_times()[:2])
            except psutil.Error:
                continue
            self._cpu.setdefault((part, process.pid), [0.0 if self._began else used, used])[1] = used
        self.samples.append((progress.t, dict(memory)))
        self._began, self._sampled = self._began or now, now

    def figures(self):
        seconds, cores = self._sampled - self._began, defaultdict(float)
        for (part, _), (first, last) in self._cpu.items():
            cores[part] += (last - first) / seconds
        memories = [memory for _, memory in self.samples]
        by_minute = {int(t // 60): mb for t, mb in self.samples}.values()
        quantiles = np.percentile(self._latencies, (50, 99, 100)) * 1000
        return {
            "cores": {part: round(share, 2) for part, share in cores.items()},
            "peak_mb": {part: round(max(memory.get(part, 0) for memory in memories)) for part in cores},
            "peak_mb_node": round(max(memory.get("bots", 0) + memory.get("server", 0) for memory in memories)),
            "peak_mb_all": round(max(sum(memory.values()) for memory in memories)),
            "mb_all_by_minute": [round(sum(mb.values())) for mb in by_minute],
            "mb_by_minute": {part: [round(mb.get(part, 0)) for mb in by_minute] for part in cores},
            "bridge_calls": len(self._latencies),
            "bridge_ms": dict(zip(("median", "p99", "worst"), (round(float(ms), 1) for ms in quantiles), strict=True)),
            "primitives": dict(sorted(self._endings.items())),
        }


def _part_of(process):
    command = " ".join(process.cmdline())
    return "bots" if "bridge.js" in command else "server" if "main.js" in command else "minds"
