wavelift_test(RdnaAbiTests BRIEF RdnaAbi)
