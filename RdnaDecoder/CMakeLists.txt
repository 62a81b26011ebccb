wavelift_layer(RdnaDecoder USES Support)

if(PROJECT_IS_TOP_LEVEL)
    add_custom_target(decoder-tables
        COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/generator/generate.py
        COMMENT "Probing llvm-mc-22 to rewrite RdnaDecoder/Generated")
endif()
