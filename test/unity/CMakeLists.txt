flinch_test(unity flinch::unity flinch::io)
