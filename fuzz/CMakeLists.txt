# The shader parsers are compiled in, so that the rest of their stage need not be.
set(shader_sources built_shader.cpp graph_file.cpp shader_lab.cpp)
list(TRANSFORM shader_sources PREPEND ${PROJECT_SOURCE_DIR}/src/assets/shader/)
add_executable(fuzz_parsers EXCLUDE_FROM_ALL parsers.cpp ${shader_sources})
target_link_libraries(fuzz_parsers PRIVATE unprefab_storage unprefab_formats unprefab_codecs unprefab_warnings)
target_link_options(fuzz_parsers PRIVATE -fsanitize=fuzzer)
