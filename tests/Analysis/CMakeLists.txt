wavelift_test(AnalysisTests Analysis Api)
