"""A kanban line of exponential nodes in SimPy. Prints items per wall second, and the throughput."""

import random
import sys
import time

import simpy


def node(
    clock: simpy.Environment,
    products_in: simpy.Store | None,
    trays_in: simpy.Store | None,
    products_out: simpy.Store | None,
    trays_out: simpy.Store | None,
    items: int,
):
    for _ in range(items):
        held = (yield products_in.get()) if products_in else None
        claimed = (yield trays_out.get()) if trays_out else None
        yield clock.timeout(random.expovariate(1))
        if products_out:
            products_out.put(claimed)
        if trays_in:
            trays_in.put(held)


def main() -> None:
    nodes, trays, items = (int(argument) for argument in sys.argv[1:])
    random.seed(1)
    clock = simpy.Environment()
    links = [(simpy.Store(clock), simpy.Store(clock)) for _ in range(nodes - 1)]
    for _, upstream in links:
        upstream.items.extend(range(trays))
    ends = [(None, None), *links, (None, None)]
    for before, after in zip(ends, ends[1:]):
        clock.process(node(clock, *before, *after, items))

    begun = time.perf_counter()
    clock.run()
    print(items / (time.perf_counter() - begun), items / clock.now)


main()
