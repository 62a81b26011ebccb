wavelift_test(TranslationTests Api Translation)
