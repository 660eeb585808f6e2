flinch_test(io flinch::io)
