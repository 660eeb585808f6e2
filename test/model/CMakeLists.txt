flinch_test(model)
