"""Runs a command, then prints to standard error its wall seconds, its processor seconds and its peak resident KiB.

Linux starts a child's peak at its parent's, so the parent has to be a process as small as this one.
"""

import os
import sys
import time

if __name__ == "__main__":
    start = time.perf_counter()
    _, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ), 0)
    print(f"\n{time.perf_counter() - start} {usage.ru_utime + usage.ru_stime} {usage.ru_maxrss}", file=sys.stderr)
    sys.exit(os.waitstatus_to_exitcode(status))
