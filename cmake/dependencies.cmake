include(${CMAKE_CURRENT_LIST_DIR}/crates.cmake)

# It stands in for fonts that no input holds. Version 2 is under the Open Font License.
find_file(LIBERATION_SANS LiberationSans-Regular.ttf REQUIRED NO_CMAKE_FIND_ROOT_PATH
          PATHS /usr/share/fonts/truetype/liberation2 /usr/share/fonts/truetype/liberation)

if(CMAKE_CROSSCOMPILING)
    include(${CMAKE_CURRENT_LIST_DIR}/cross_dependencies.cmake)
    return()
endif()

# scripts/setup installs all of the others.
find_package(Threads REQUIRED)
find_package(fmt QUIET)
find_path(CLI11_HEADERS CLI/CLI.hpp)
if(NOT fmt_FOUND OR NOT CLI11_HEADERS)
    message(FATAL_ERROR "The libraries that unprefab needs are missing. Run scripts/setup in a clone to install them.")
endif()
# Only SHA-256 is used. Linked statically, it adds nothing to start-up.
set(OPENSSL_USE_STATIC_LIBS ON)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(PkgConfig REQUIRED)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
pkg_check_modules(deflate REQUIRED IMPORTED_TARGET libdeflate)
pkg_check_modules(zip REQUIRED IMPORTED_TARGET zlib)
pkg_check_modules(compression REQUIRED IMPORTED_TARGET liblz4 libbrotlidec)
# libtiff is loaded when the first TIFF is met.
pkg_check_modules(tiff REQUIRED IMPORTED_TARGET libtiff-4>=4.5)
list(GET tiff_LINK_LIBRARIES 0 tiff_file)
file(REAL_PATH ${tiff_file} tiff_file)
string(REGEX MATCH "libtiff\\.so\\.[0-9]+" tiff_soname ${tiff_file})
add_library(tiff INTERFACE)
target_include_directories(tiff SYSTEM INTERFACE ${tiff_INCLUDE_DIRS})
target_compile_definitions(tiff INTERFACE UNPREFAB_TIFF_SONAME="${tiff_soname}")
target_link_libraries(tiff INTERFACE ${CMAKE_DL_LIBS})
pkg_check_modules(freetype REQUIRED IMPORTED_TARGET freetype2)
# So is assimp, at the first COLLADA, 3D Studio or DXF model. A build without it says that it cannot read them.
pkg_check_modules(assimp QUIET assimp>=5.2)
if(assimp_FOUND)
    list(GET assimp_LINK_LIBRARIES 0 assimp_file)
    file(REAL_PATH ${assimp_file} assimp_file)
    string(REGEX MATCH "libassimp\\.so\\.[0-9]+" assimp_soname ${assimp_file})
    add_library(assimp INTERFACE)
    target_include_directories(assimp SYSTEM INTERFACE ${assimp_INCLUDE_DIRS})
    target_compile_definitions(assimp INTERFACE UNPREFAB_HAS_ASSIMP UNPREFAB_ASSIMP_SONAME="${assimp_soname}")
    target_link_libraries(assimp INTERFACE ${CMAKE_DL_LIBS})
endif()
pkg_check_modules(vorbis REQUIRED IMPORTED_TARGET ogg vorbis vorbisenc)
