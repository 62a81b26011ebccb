wavelift_test(RdnaDecoderTests RdnaDecoder)
if(WAVELIFT_SANITIZE)
    # The Agreement tests mostly wait for llvm-mc, and the other tests decode and print every row too.
    set_tests_properties(RdnaDecoderTests PROPERTIES ENVIRONMENT
                         GTEST_FILTER=-*Agreement.*/gfx10*:*Agreement.*/gfx11*:*Agreement.*/gfx120*)
endif()
