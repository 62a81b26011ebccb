wavelift_test(ImageTests RdnaAbi)
