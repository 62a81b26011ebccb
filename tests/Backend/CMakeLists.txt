wavelift_test(BackendTests Backend)
