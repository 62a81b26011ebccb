#!/usr/bin/env python3
"""Runs the kernel of saxpy.cl on NumPy arrays, in place. Give it a code object, like build/examples/saxpy.hsaco."""

import sys

import numpy as np
import wavelift

kernel = wavelift.Context().load(sys.argv[1]).kernel("saxpy")
x = np.arange(1000, dtype=np.float32)
y = np.ones(1000, dtype=np.float32)

kernel.run([1024], [256], [len(x), 2.0, x, y])
print(f"y[999] is {y[999]}")

try:
    kernel.run([1024], [256], [1024, 2.0, x, y])
except wavelift.Fault as fault:
    print(f"with too large a count, lane {fault.lane} of wave {fault.wave} faults on a {fault.kind}")
