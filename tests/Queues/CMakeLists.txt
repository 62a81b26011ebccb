wavelift_test(QueueTests wavelift)
