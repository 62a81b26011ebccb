wavelift_layer(WaveAbi USES WaveDecoder Runtime)
