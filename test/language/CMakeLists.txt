flinch_test(language flinch::io flinch::crowd)
