find_package(TBB REQUIRED)
flinch_test(crowd_threads flinch::crowd TBB::tbb)
if(NOT MSVC)
  # ThreadSanitizer cannot see the synchronisation inside a stock libtbb, so it would suspect oneTBB's inline
  # code. Leaving out this one file keeps it watching all of the crowd.
  # It is optimised so that it shares no instrumented inline function with the other files.
  set_source_files_properties(job_system.cpp PROPERTIES COMPILE_OPTIONS "-fno-sanitize=thread;-O2")
endif()
