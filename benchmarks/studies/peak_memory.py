"""Runs a command, then prints its peak resident memory in KiB.

Linux starts a child's peak at its parent's, so the parent has to be a process as small as this one.
"""

import resource
import subprocess
import sys

if __name__ == "__main__":
    status = subprocess.call(sys.argv[1:])
    print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
    sys.exit(status)
