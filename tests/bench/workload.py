"""Usage: workload.py MODE CAPTURE. Prints the whole process's CPU nanoseconds for each call or block."""

import cProfile
import sys
import time

import empty_hook
import zoetrope

BODIES = 100
STEPS = 2000
CALLS = STEPS * (1 + 5 * BODIES)


def clamp(value, low, high):
    return low if value < low else high if value > high else value


def drag(speed):
    return speed * 0.99


class Body:
    def __init__(self, speed):
        self.place = 0.0
        self.speed = speed

    def accelerate(self, dt):
        self.speed = drag(self.speed) - 9.8 * dt

    def move(self, dt):
        self.place = clamp(self.place + self.speed * dt, -100.0, 100.0)

    def update(self, dt):
        self.accelerate(dt)
        self.move(dt)


def step(bodies):
    for body in bodies:
        body.update(0.01)


def simulate():
    bodies = [Body(float(i)) for i in range(BODIES)]
    for _ in range(STEPS):
        step(bodies)


def mark_blocks():
    for _ in range(CALLS):
        with zoetrope.zone("Block"):
            pass


# Like the tracer, cProfile is left to time only Python functions.
HOOKS = {
    "plain": None,
    "blocks": None,
    "empty": empty_hook.install,
    "cprofile": cProfile.Profile(builtins=False).enable,
    "traced": zoetrope.start_tracing,
}

mode, capture = sys.argv[1:]
if mode in ("traced", "blocks"):
    zoetrope.output(capture)
if HOOKS[mode]:
    HOOKS[mode]()
start = time.process_time_ns()
mark_blocks() if mode == "blocks" else simulate()
zoetrope.flush()
print((time.process_time_ns() - start) / CALLS)
