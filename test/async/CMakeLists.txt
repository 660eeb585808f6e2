find_package(Threads REQUIRED)
flinch_test(async Threads::Threads)
