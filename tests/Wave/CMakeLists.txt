wavelift_test(WaveTests Api WaveInterpreter)
