wavelift_test(StageTests BRIEF wavelift)
