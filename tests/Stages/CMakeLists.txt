wavelift_test(StageTests wavelift)
