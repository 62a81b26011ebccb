"""The measurements behind `make bench` and `make bench-all`, built on the suite's driver."""
