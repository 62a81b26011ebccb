wavelift_test(CApiTests wavelift Threads::Threads)
