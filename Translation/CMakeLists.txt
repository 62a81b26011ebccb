wavelift_layer(Translation USES RdnaDecoder RdnaAbi Ir)
