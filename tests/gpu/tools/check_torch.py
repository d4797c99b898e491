"""Checks CUDA zones beside PyTorch, on a real GPU: with a deep queue, on many streams, and around graphs.

Usage: check_torch.py OUTPUT.zoe, with zoetrope-cli on the PATH. It exits with 1 if a check fails.
"""

import collections
import contextlib
import csv
import subprocess
import sys
import threading

import torch
import zoetrope
import zoetrope.cuda

SHARE, SLACK_NS = 0.01, 2000
STREAMS = 24  # more than the device has hardware queues
PER_THREAD_STREAM = 2

# For each track, the events that PyTorch recorded just outside and inside each zone.
brackets = collections.defaultdict(list)


class Timer:
    def __init__(self, stream, name):
        self.stream, self.name = stream, name
        self.gpu = zoetrope.cuda.Stream(stream.cuda_stream, name)

    def stamp(self):
        return self.stream.record_event(torch.cuda.Event(enable_timing=True))

    @contextlib.contextmanager
    def zone(self):
        with torch.cuda.stream(self.stream):
            before = self.stamp()
            with self.gpu.zone("Work"):
                first = self.stamp()
                yield
                last = self.stamp()
            brackets[self.name].append((before, first, last, self.stamp()))


def run_frames(timers, work, frames):
    for _ in range(frames):
        for timer in timers:
            with timer.zone():
                work()
            timer.gpu.collect()
        zoetrope.frame()
    torch.cuda.synchronize()
    for timer in timers:
        timer.gpu.close()


def train():
    """The host runs as far ahead of the device as the driver lets it."""
    model = torch.nn.Sequential(*(torch.nn.Linear(4096, 4096) for _ in range(4))).cuda()
    optimizer = torch.optim.SGD(model.parameters(), lr=1e-3)
    batch = torch.randn(4096, 4096, device="cuda")

    def step():
        optimizer.zero_grad()
        model(batch).square().mean().backward()
        optimizer.step()

    run_frames([Timer(torch.cuda.current_stream(), "Training")], step, 150)


def use_many_streams():
    matrix = torch.randn(2048, 2048, device="cuda")
    timers = [Timer(torch.cuda.Stream(), f"Stream {i}") for i in range(STREAMS)]
    timers.append(Timer(torch.cuda.ExternalStream(PER_THREAD_STREAM), "Per thread"))
    run_frames(timers, lambda: matrix @ matrix, 300)


def capture_graph():
    """Does all that could spoil a capture in the strictest mode. Returns whether the graph then worked."""
    count = torch.zeros(1 << 20, device="cuda")
    timer, other = Timer(torch.cuda.Stream(), "Graph"), Timer(torch.cuda.Stream(), "Beside the graph")
    graph = torch.cuda.CUDAGraph()
    for each in timer, other:
        with each.zone():
            count.add_(0)

    with torch.cuda.graph(graph, stream=timer.stream, capture_error_mode="global"):
        with timer.gpu.zone("Captured"):
            count.add_(1)
        timer.gpu.collect()
        thread = threading.Thread(target=other.gpu.close)
        thread.start()
        thread.join()
        zoetrope.cuda.Stream(timer.stream.cuda_stream, "Made in the capture").close()

    run_frames([timer], graph.replay, 100)
    return bool((count == 100).all())


def read_lengths(path):
    lengths = collections.defaultdict(list)
    subprocess.run(["zoetrope-cli", "export", path, "-o", path + ".csv"], check=True)
    with open(path + ".csv", newline="", encoding="utf-8") as file:
        for row in sorted(csv.DictReader(file), key=lambda row: int(row["start_ns"])):
            if row["kind"] == "gpu":
                lengths[row["track"]].append(int(row["duration_ns"]))
    return lengths


def judge(lengths):
    missing = wrong = worst = 0
    for track, expected in brackets.items():
        missing += abs(len(expected) - len(lengths[track]))
        for length, (before, first, last, after) in zip(lengths[track], expected):
            error = max(first.elapsed_time(last) * 1e6 - length, length - before.elapsed_time(after) * 1e6)
            wrong += error > max(SHARE * length, SLACK_NS)
            worst = max(worst, error)
    print(f"{sum(map(len, brackets.values()))} zones on {len(brackets)} streams; {missing} are missing")
    print(f"{wrong} differ from PyTorch's times by more than 1% and 2 us; the worst by {worst / 1e3:.2f} us")
    return missing + wrong == 0


def main(path):
    print(f"PyTorch {torch.__version__} on {torch.cuda.get_device_name()}")
    zoetrope.output(path)
    zoetrope.frame()
    train()
    use_many_streams()
    has_graph = capture_graph()
    print("The graph gave the", "right" if has_graph else "wrong", "result")
    zoetrope.flush()
    return judge(read_lengths(path)) and has_graph


if __name__ == "__main__":
    sys.exit(not main(sys.argv[1]) if len(sys.argv) == 2 else __doc__)
