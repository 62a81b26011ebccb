wavelift_test(RuntimeTests Runtime)
