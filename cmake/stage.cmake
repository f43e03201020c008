add_library(unprefab_warnings INTERFACE)
# No fused multiply-add, so that every processor writes the same bytes.
target_compile_options(unprefab_warnings INTERFACE -Wall -Wextra -Wno-missing-field-initializers $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>
                       -ffp-contract=off)

# Drops from the list VARIABLE the files whose name ends in another system's.
function(for_this_system variable)
    if(WIN32)
        list(FILTER ${variable} EXCLUDE REGEX "_posix\\.cpp$")
    else()
        list(FILTER ${variable} EXCLUDE REGEX "_windows\\.cpp$")
    endif()
    set(${variable} ${${variable}} PARENT_SCOPE)
endfunction()

# Most of a file's compile time goes to headers and their templates, so a target's files are compiled as a few large
# ones. Their local names must therefore differ.
function(compile_in_batches target)
    set(most_files 50)
    list(LENGTH ARGN files)
    math(EXPR batches "(${files} + ${most_files} - 1) / ${most_files}")
    math(EXPR batch_size "(${files} + ${batches} - 1) / ${batches}")
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${UNPREFAB_BATCH} UNITY_BUILD_BATCH_SIZE ${batch_size}
                          JOB_POOL_COMPILE batches)
    # The macros of windows.h must reach no other file.
    list(FILTER ARGN INCLUDE REGEX "_windows\\.cpp$")
    set_source_files_properties(${ARGN} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

# The compiler takes up to 2 GiB for a batch.
cmake_host_system_information(RESULT mebibytes QUERY TOTAL_PHYSICAL_MEMORY)
math(EXPR batches_at_once "1 + ${mebibytes} / 3072")
set_property(GLOBAL APPEND PROPERTY JOB_POOLS batches=${batches_at_once})

# Compiles FILE into TARGET as `std::string_view unprefab::embedded::NAME()`.
function(embed_file target name file)
    set(source ${PROJECT_BINARY_DIR}/embedded/${name}.cpp)
    add_custom_command(
        OUTPUT ${source}
        COMMAND ${CMAKE_COMMAND} -DINPUT=${file} -DOUTPUT=${source} -DNAME=${name}
                -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
        DEPENDS ${file} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
    # In a library of their own: a target that generates files starts only once all that it links is built.
    if(NOT TARGET ${target}_data)
        add_library(${target}_data STATIC)
        target_link_libraries(${target} PRIVATE ${target}_data)
    endif()
    target_sources(${target}_data PRIVATE ${source})
endfunction()

# One library for each folder of src/. A stage links only those it USES, so its tests do not link when a
# dependency points the wrong way. DATA names the files of data/ that it embeds: shaders.json becomes
# shaders_json().
function(add_stage name)
    cmake_parse_arguments(STAGE "" "" "USES;DATA" ${ARGN})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/${name}/*.cpp)
    for_this_system(sources)
    add_library(unprefab_${name} STATIC ${sources})
    target_include_directories(unprefab_${name} PUBLIC src include)
    target_link_libraries(unprefab_${name} PUBLIC ${STAGE_USES} PRIVATE unprefab_warnings)
    # In `T x{}; try { x = f(); } catch (...) {}` GCC 12 drops the first store, so x is garbage once f has thrown.
    target_compile_options(unprefab_${name} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-tree-dse>)
    compile_in_batches(unprefab_${name} ${sources})
    foreach(file ${STAGE_DATA})
        string(MAKE_C_IDENTIFIER ${file} function)
        embed_file(unprefab_${name} ${function} ${PROJECT_SOURCE_DIR}/data/${file})
    endforeach()
endfunction()
