wavelift_test(RuntimeTests BRIEF Runtime)
