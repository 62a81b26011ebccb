wavelift_test(RdnaAbiTests RdnaAbi)
