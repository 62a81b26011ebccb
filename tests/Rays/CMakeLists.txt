wavelift_test(RayTests RdnaAbi)
