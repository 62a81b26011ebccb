# End-to-end tests of the built product.
wavelift_python_tests(Cli ${PROJECT_BINARY_DIR}/python)
wavelift_start_early(Cli.test_suite)
