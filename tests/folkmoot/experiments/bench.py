"""Small designs, and a worker without a process."""

import json
import threading
import time
from pathlib import Path
from queue import SimpleQueue

from folkmoot.experiments.workers.process import carry_out

FREE = """
preset = "tokens"
seeds = 2
measures = ["turns", "calls"]
[conditions.rules]
[conditions.chance]
model = "random"
"""
PAID = """
preset = "group-sum"
seeds = 2
measures = ["sum_error", "calls"]
[settings]
villagers = 2
model = "ollama/pebble"
minds = "inline"
group_sum = {turns = 5, predictions = false, least_target = 100}
models.cheap = {input_price = 100, output_price = 100, max_output_tokens = 200}
[conditions.plain]
[conditions.persona]
group_sum.condition = "persona"
"""


def read(*path):
    return json.loads(Path(*path).read_bytes())


class ThreadWorker:
    def __init__(self):
        self._news = SimpleQueue()

    def is_ready(self):
        return True

    def take(self, errand):
        threading.Thread(target=lambda: self._news.put(self.carry_out(errand))).start()

    def carry_out(self, errand):
        return carry_out(errand, self._news.put)

    def news(self, wait=0):
        time.sleep(min(wait, 0.01))
        return [self._news.get() for _ in range(self._news.qsize())]

    def stop(self):
        pass

    close = stop
