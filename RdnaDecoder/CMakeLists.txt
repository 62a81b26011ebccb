wavelift_layer(RdnaDecoder USES Support)
