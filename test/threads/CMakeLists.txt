find_package(Threads REQUIRED)
flinch_test(threads flinch::io Threads::Threads)
