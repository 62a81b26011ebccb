wavelift_test(QueueTests BRIEF wavelift)
