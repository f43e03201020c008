# The programs that the benchmarks and tests/peers drive.
add_executable(decode_texture EXCLUDE_FROM_ALL decode_texture.cpp)
target_link_libraries(decode_texture PRIVATE unprefab_codecs unprefab_warnings)
add_dependencies(tests decode_texture)

add_executable(stages EXCLUDE_FROM_ALL stages.cpp)
target_link_libraries(stages PRIVATE unprefab_destinations unprefab_codecs test_support)

add_executable(bake EXCLUDE_FROM_ALL bake.cpp)
target_link_libraries(bake PRIVATE unprefab_convert unprefab_warnings)
