flinch_test(runtime flinch::io)
