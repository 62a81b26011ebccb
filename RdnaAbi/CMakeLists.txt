wavelift_layer(RdnaAbi USES RdnaDecoder Runtime FOLDERS Builtins Images Queues Rays Stages)
file(GLOB vector_sources Images/*.cpp Rays/*.cpp)
set_source_files_properties(${vector_sources} PROPERTIES COMPILE_OPTIONS "${lane_options}")
