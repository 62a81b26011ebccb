wavelift_layer(WaveDecoder USES Support)
