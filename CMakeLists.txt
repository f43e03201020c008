cmake_minimum_required(VERSION 3.22)
project(unprefab VERSION 0.2.0 LANGUAGES C CXX)

option(UNPREFAB_VIEWER "Build the viewer of `unprefab view` into the program; it takes Node.js and Boost" ON)
option(UNPREFAB_TESTS "Offer the targets of tests/, bench/ and fuzz/" OFF)
option(UNPREFAB_BATCH "Compile many files as one: a faster first build, but a slower one after an edit" ON)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
if(NOT CMAKE_CROSSCOMPILING)
    set(CMAKE_POSITION_INDEPENDENT_CODE ON)
endif()
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_C_VISIBILITY_PRESET hidden)

find_program(CCACHE ccache)
if(CCACHE)
    # With relative paths, the wheel's build and that of another clone find each other's results.
    set(CMAKE_C_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${CCACHE})
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_C_COMPILER_LAUNCHER})
endif()

include(cmake/dependencies.cmake)
include(cmake/stage.cmake)

add_stage(base USES fmt::fmt Threads::Threads PkgConfig::xxhash PkgConfig::utf8proc)
add_stage(storage USES unprefab_base PkgConfig::deflate PkgConfig::zip PkgConfig::compression lzma_decoder
          OpenSSL::Crypto)
add_stage(formats USES unprefab_storage DATA layouts/learned.txt layouts/written.txt)
add_stage(codecs USES unprefab_base PkgConfig::deflate tinyexr PkgConfig::vorbis)
target_link_libraries(unprefab_codecs PRIVATE PkgConfig::freetype)
target_link_libraries(unprefab_codecs PRIVATE tiff)
# stb decodes damaged JPEGs with arithmetic that wraps.
set_source_files_properties(src/codecs/image_files/stb_library.cpp PROPERTIES COMPILE_OPTIONS
                            "-fwrapv;-fno-sanitize=undefined" SKIP_UNITY_BUILD_INCLUSION ON)
add_stage(scene USES unprefab_base)
add_stage(assets USES unprefab_storage unprefab_formats unprefab_codecs DATA scripts.txt unused-fields.tsv blender_export.py
          shading/language.hlsl shading/built-in.hlsl shading/universal.hlsl shading/nodes.hlsl)
target_link_libraries(unprefab_assets PRIVATE ufbx)
if(TARGET assimp)
    target_link_libraries(unprefab_assets PRIVATE assimp)
endif()
add_stage(convert USES unprefab_assets unprefab_scene DATA shaders.json shader-guids.tsv default-materials.json)
# Otherwise GCC vectorises none of a bake's loops that compare numbers. The results are the same.
target_compile_options(unprefab_convert PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-trapping-math -fno-math-errno>)
embed_file(unprefab_convert liberation_sans ${LIBERATION_SANS})
add_stage(destinations USES unprefab_convert DATA godot/animator.gd godot/canvas_scaler.gd godot/clip_events.gd
          godot/cubemap_sky.gdshader godot/ribbon.gd godot/trail_2d.gd godot/widget.gd)
add_stage(recipes USES unprefab_convert DATA recipes/bonelab.json recipes/placid-plastic-duck-simulator.json
          recipes/ultrakill.json recipes/vrchat-avatar.json)
add_stage(api USES unprefab_destinations unprefab_recipes)
target_compile_definitions(unprefab_api PRIVATE UNPREFAB_VERSION="${PROJECT_VERSION}")

# Output that another build of the program wrote is not up to date.
file(GLOB_RECURSE deciding_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} src/* data/*)
set(source_hashes ${PROJECT_BINARY_DIR}/source_hashes.txt)
add_custom_command(OUTPUT ${source_hashes} DEPENDS ${deciding_files} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
                   COMMAND ${CMAKE_COMMAND} -E md5sum ${deciding_files} > ${source_hashes})
embed_file(unprefab_api source_hashes ${source_hashes})

if(EMSCRIPTEN)
    add_subdirectory(web/core)
    return()
endif()

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
for_this_system(cli_sources)
add_executable(unprefab ${cli_sources})
target_link_libraries(unprefab PRIVATE unprefab_api unprefab_warnings)
compile_in_batches(unprefab ${cli_sources})
# Its parser takes longer to compile than all the rest of the folder.
set_source_files_properties(cli/command.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# The command line and the server do no heavy work, and their libraries' templates are slow to optimise.
target_compile_options(unprefab PRIVATE $<$<AND:$<CONFIG:Release>,$<COMPILE_LANGUAGE:CXX>>:-O1>)
if(UNPREFAB_VIEWER)
    include(cmake/viewer.cmake)
endif()

if(WIN32)
    enable_language(RC)
    target_sources(unprefab PRIVATE cli/windows/program.rc)
    return()
endif()

include(cmake/install.cmake)

if(UNPREFAB_TESTS)
    enable_testing()
    add_subdirectory(tests)
    add_subdirectory(bench)
    add_subdirectory(fuzz)
endif()
