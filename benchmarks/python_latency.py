#!/usr/bin/python3
"""Times a one-wave dispatch through the Python package. Run it from the checkout, with build/python on PYTHONPATH."""

import timeit

import numpy as np
import wavelift

kernel = wavelift.Context().load("build/examples/saxpy.hsaco").kernel()
x, y = np.zeros(32, np.float32), np.zeros(32, np.float32)
arguments = [32, 2.0, x, y]

for name, call in {
    "launch.run(), JIT": kernel.bind([32], [32], arguments, engine="jit").run,
    "launch.run(), interpreter": kernel.bind([32], [32], arguments, engine="interp").run,
    "kernel.run(...), two arrays": lambda: kernel.run([32], [32], arguments),
}.items():
    print(f"{name}: {min(timeit.repeat(call, number=1000, repeat=10)) * 1000:.2f} us")
