"""Trains the recognisers on pictures drawn as it goes, and writes their weights to tables/."""

import argparse
import random
import time
from collections import defaultdict
from pathlib import Path

import numpy as np
import torch

import card_finder
import card_reader
import text_finder
import text_reader
from lessons import Lesson, Sample
from muon import Muon
from network import Network

LESSONS = {
    "text-reader": text_reader.LESSON,
    "text-finder": text_finder.LESSON,
    "card-reader": card_reader.LESSON,
    "card-finder": card_finder.LESSON,
}
TABLES = Path(__file__).resolve().parent.parent / "tables"


class Memory:
    """Samples drawn lately, by the shape of their picture."""

    def __init__(self, lesson: Lesson) -> None:
        self.lesson = lesson
        self.shelves: dict[tuple[int, ...], list[Sample]] = defaultdict(list)
        self.drawn = 0

    def draw_up_to(self, count: float) -> None:
        while self.drawn < count:
            for sample in self.lesson.draw():
                shelf = self.shelves[sample[0].shape]
                if self.drawn < self.lesson.remembered or not shelf:
                    shelf.append(sample)
                else:
                    shelf[random.randrange(len(shelf))] = sample
                self.drawn += 1

    def batch(self) -> list[torch.Tensor]:
        shelves = list(self.shelves.values())
        shelf = random.choices(shelves, [len(shelf) for shelf in shelves])[0]
        samples = random.choices(shelf, k=self.lesson.batch)
        return [torch.from_numpy(np.stack(parts)) for parts in zip(*samples, strict=True)]


def train(network: Network, lesson: Lesson, steps: int, rate: float) -> None:
    hidden = [layer.weight for layer in network.layers[1:-1]]
    others = [p for p in network.parameters() if not any(p is weight for weight in hidden)]
    muon = Muon([*hidden])
    adam = torch.optim.AdamW(others, rate, (0.9, 0.98), weight_decay=0.01, fused=True)
    memory, losses = Memory(lesson), []
    needed = steps * lesson.batch / lesson.uses
    start = min(lesson.remembered, needed) / 4
    for step in range(steps):
        memory.draw_up_to(start + (needed - start) * step / steps)
        loss = lesson.loss(network, memory.batch())
        torch.autograd.backward(loss)
        pace = min(1, (step + 1) / 40, (steps - step) / (0.7 * steps))
        muon.step(rate * pace)
        adam.param_groups[0]["lr"] = rate * pace
        adam.step()
        network.zero_grad()
        losses.append(loss.item())
        if (step + 1) % 250 == 0:
            print(f"{step + 1}: loss {np.mean(losses[-250:]):.3f}, {time.process_time():.0f} s")
    # Batches are small, so the norms' last few are a poor guide to all.
    for layer in network.layers:
        if layer.norm:
            layer.norm.reset_running_stats()
            layer.norm.momentum = None
    with torch.no_grad():
        for _ in range(80):
            lesson.loss(network, memory.batch())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", choices=LESSONS, help="the networks; all by default")
    parser.add_argument("--steps", type=int, help="in place of each network's own number")
    parser.add_argument("--rate", type=float, default=0.006, help="the highest rate of learning")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--resume", action="store_true", help="go on from the stored network")
    parser.add_argument("--keep", type=float, default=0, help="the share of it that stays")
    options = parser.parse_args()
    if not 0 <= options.keep < 1 or options.keep and not options.resume:
        parser.error("--keep takes a share from 0 to under 1, and needs --resume")
    torch.set_num_threads(1)
    for name in options.names or LESSONS:
        print(name)
        random.seed(options.seed)
        torch.manual_seed(options.seed)
        lesson = LESSONS[name]
        network = Network(lesson.plans)
        table = TABLES / f"{name}.bin"
        if options.resume:
            network.read(table.read_bytes())
        train(network, lesson, options.steps or lesson.steps, options.rate)
        table.write_bytes(network.to_bytes(options.keep))


if __name__ == "__main__":
    main()
