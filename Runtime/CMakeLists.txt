wavelift_layer(Runtime USES Support Threads::Threads)
