"""The bare model on SimPy. Usage: bare.py PODS TICKS. Prints the trips made and the CPU seconds that they took.

Only the steady state is timed: not Python's start, making the pods and stations, or their first flights.
"""

import random
import sys
import time

import simpy

WARM_TICKS = 1300


def main(pods: int, ticks: int) -> None:
    env = simpy.Environment()
    stations = [simpy.Resource(env, capacity=4) for _ in range(pods // 20)]
    draw = random.Random(1).random
    trips = 0

    def pod():
        nonlocal trips
        while True:
            yield env.timeout(60 + int(1200 * draw()))
            with stations[int(len(stations) * draw())].request() as hatch:
                yield hatch
                yield env.timeout(120 + int(120 * draw()))
            trips += 1

    for _ in range(pods):
        env.process(pod())
    env.run(until=WARM_TICKS)
    trips, start = 0, time.process_time()
    env.run(until=WARM_TICKS + ticks)
    print(trips, time.process_time() - start)


if __name__ == "__main__":
    main(int(sys.argv[1]), int(sys.argv[2]))
