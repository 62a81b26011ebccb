wavelift_layer(WaveTranslation USES WaveDecoder WaveAbi Ir)
