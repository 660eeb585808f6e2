flinch_test(analysis flinch::io)
