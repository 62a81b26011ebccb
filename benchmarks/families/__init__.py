"""Times each family of RDNA instructions on both engines."""
