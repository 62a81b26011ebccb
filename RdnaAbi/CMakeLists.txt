wavelift_layer(RdnaAbi USES RdnaDecoder Runtime FOLDERS Builtins Rays Stages)
