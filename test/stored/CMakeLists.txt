flinch_test(stored flinch::io demo_game)
