find_package(GTest REQUIRED)
pkg_check_modules(lzma REQUIRED IMPORTED_TARGET liblzma)
pkg_check_modules(mesa REQUIRED IMPORTED_TARGET osmesa)
pkg_check_modules(vorbisfile REQUIRED IMPORTED_TARGET vorbisfile)

add_custom_target(tests)

# Each file of support/ is linked only by the tests that use it.
file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC EXCLUDE_FROM_ALL ${support_sources})
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC unprefab_base GTest::gmock GTest::gtest_main unprefab_warnings)
target_link_libraries(test_support PRIVATE PkgConfig::zip PkgConfig::compression PkgConfig::lzma)
target_compile_definitions(test_support PRIVATE UNPREFAB_ROOT="${PROJECT_SOURCE_DIR}")
# Optimising test code only slows the build.
target_compile_options(test_support PRIVATE -O0)

# One program for each folder, named test_FOLDER.
function(add_test_folder name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
    add_executable(test_${name} EXCLUDE_FROM_ALL ${sources})
    target_link_libraries(test_${name} PRIVATE test_support unprefab_${name} ${ARGN})
    target_compile_options(test_${name} PRIVATE -O0)
    compile_in_batches(test_${name} ${sources})
    add_dependencies(tests test_${name})
    add_test(NAME ${name} COMMAND test_${name} --gtest_brief=1)
endfunction()

add_test_folder(base)
add_test_folder(storage)
add_test_folder(formats)
add_test_folder(codecs PkgConfig::mesa PkgConfig::tiff PkgConfig::vorbisfile)
add_test_folder(assets)
add_test_folder(convert)
add_test_folder(api)

add_executable(unread_fields EXCLUDE_FROM_ALL audit/unread_fields.cpp)
target_link_libraries(unread_fields PRIVATE unprefab_api unprefab_warnings)
add_dependencies(tests unread_fields)
