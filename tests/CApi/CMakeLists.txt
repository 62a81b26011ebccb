wavelift_test(CApiTests BRIEF wavelift Threads::Threads)
