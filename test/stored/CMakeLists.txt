flinch_test(stored flinch::io flinch::crowd demo_game)
