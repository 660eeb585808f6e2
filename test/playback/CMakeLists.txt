flinch_test(playback flinch::io flinch::crowd)
