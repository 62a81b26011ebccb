wavelift_test(DiffTests Diff Ir)
