if(NOT TARGET hwy::hwy)
  find_package(hwy REQUIRED)
endif()
flinch_test(crowd flinch::crowd flinch::io hwy::hwy)
