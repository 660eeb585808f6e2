add_executable(example_baked main.cpp)
target_link_libraries(example_baked PRIVATE flinch::runtime)
flinch_bake(example_baked hero.flinch.json)

# As in any shipped game, the linker drops what is not used.
target_link_options(example_baked PRIVATE $<IF:$<BOOL:${MSVC}>,/OPT:REF,LINKER:$<IF:$<PLATFORM_ID:Darwin>,-dead_strip,--gc-sections>>)
flinch_example(baked)
