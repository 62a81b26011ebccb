wavelift_test(RdnaDecoderTests RdnaDecoder)
if(WAVELIFT_SANITIZE)
    # These mostly wait for llvm-mc, and the other tests decode and print every row too.
    set_tests_properties(RdnaDecoderTests PROPERTIES ENVIRONMENT GTEST_FILTER=-EachInstructionSet/Agreement.*)
endif()
