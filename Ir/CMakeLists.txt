wavelift_layer(Ir USES Support FOLDERS Analysis Passes)
