wavelift_test(IrTests Ir)
