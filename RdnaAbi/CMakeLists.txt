wavelift_layer(RdnaAbi USES RdnaDecoder Runtime FOLDERS Builtins Images Rays Stages)
