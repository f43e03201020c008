# What dependencies.cmake finds installed, for a cross build: the parts that we call of each library, compiled from
# Debian's source of it. They are the versions that the native program links, so the same bytes come out.
set(source_packages brotli fmtlib freetype libdeflate libmd libogg libvorbis lz4 tiff utf8proc xxhash zlib)
if(NOT EMSCRIPTEN)
    list(APPEND source_packages musl)
endif()
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    list(APPEND source_packages assimp)
endif()
set(sources ${PROJECT_SOURCE_DIR}/build/sources)
foreach(package ${source_packages})
    if(NOT EXISTS ${sources}/${package})
        list(APPEND missing_packages ${package})
    endif()
endforeach()
if(missing_packages)
    execute_process(COMMAND ${PROJECT_SOURCE_DIR}/scripts/fetch-sources ${missing_packages} COMMAND_ERROR_IS_FATAL ANY)
endif()

# The machine's include folder would bring its C library too, so only single headers are linked.
set(headers ${PROJECT_BINARY_DIR}/headers)
file(MAKE_DIRECTORY ${headers})
include_directories(SYSTEM ${headers})
foreach(header boost CLI fast_float glm nlohmann stb tinyexr.h utf8cpp)
    file(CREATE_LINK /usr/include/${header} ${headers}/${header} SYMBOLIC)
endforeach()

# Writes a file of the build folder, and leaves it alone if that would change nothing.
function(generate file content)
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/${file} CONTENT "${content}\n" @ONLY)
endfunction()

# A library called TARGET, of the files in FOLDER that match FILES and not the regular expression EXCEPT.
function(from_source target folder)
    cmake_parse_arguments(LIBRARY "" "EXCEPT" "FILES;HEADERS;INTERNAL;DEFINES;USES" ${ARGN})
    foreach(list FILES HEADERS INTERNAL)
        list(TRANSFORM LIBRARY_${list} PREPEND ${folder}/ REGEX "^[^/]")
    endforeach()
    file(GLOB files ${LIBRARY_FILES})
    if(LIBRARY_EXCEPT)
        list(FILTER files EXCLUDE REGEX "/(${LIBRARY_EXCEPT})\\.c(pp)?$")
    endif()
    string(MAKE_C_IDENTIFIER cross_${target} name)
    add_library(${name} STATIC ${files})
    add_library(${target} ALIAS ${name})
    target_include_directories(${name} SYSTEM PUBLIC ${LIBRARY_HEADERS} PRIVATE ${LIBRARY_INTERNAL})
    target_compile_definitions(${name} PRIVATE ${LIBRARY_DEFINES})
    target_compile_options(${name} PRIVATE -w)
    target_link_libraries(${name} PUBLIC ${LIBRARY_USES})
endfunction()

# Headers that a library's own configuration would write, and that our parts need nothing from.
generate(empty/config.h "")
# musl's iconv switches its thread's locale, which only matters to conversions that we do not ask for.
generate(empty/locale_impl.h [[
typedef void* unused_locale;
#define locale_t unused_locale
#define CURRENT_LOCALE (locale_t){0}
#define UTF8_LOCALE 0]])
set(empty ${PROJECT_BINARY_DIR}/empty)

from_source(fmt::fmt ${sources}/fmtlib FILES src/format.cc HEADERS include)
from_source(PkgConfig::xxhash ${sources}/xxhash FILES xxhash.c HEADERS .)
from_source(PkgConfig::utf8proc ${sources}/utf8proc FILES utf8proc.c HEADERS .)
target_compile_definitions(cross_PkgConfig__utf8proc PUBLIC UTF8PROC_STATIC)
if(UNPREFAB_LIBCRYPTO)
    file(GLOB openssl_headers /usr/include/openssl/* /usr/include/${CMAKE_SYSTEM_PROCESSOR}-linux-gnu/openssl/*)
    file(COPY ${openssl_headers} DESTINATION ${headers}/openssl)
    add_library(OpenSSL::Crypto INTERFACE IMPORTED)
    target_link_libraries(OpenSSL::Crypto INTERFACE ${UNPREFAB_LIBCRYPTO})
else()
    from_source(OpenSSL::Crypto ${sources}/libmd FILES src/sha2.c HEADERS include INTERNAL ${empty}
                DEFINES SHA256_ONLY SHA2_UNROLL_TRANSFORM)
endif()
from_source(PkgConfig::deflate ${sources}/libdeflate FILES lib/*.c lib/arm/*.c lib/x86/*.c HEADERS .)
from_source(PkgConfig::zip ${sources}/zlib FILES *.c EXCEPT "gz[a-z]+|infback" HEADERS .)
from_source(lz4 ${sources}/lz4/lib FILES lz4.c HEADERS .)
from_source(brotli ${sources}/brotli/c FILES common/*.c dec/*.c HEADERS include)
add_library(PkgConfig::compression INTERFACE IMPORTED)
target_link_libraries(PkgConfig::compression INTERFACE lz4 brotli)

file(CREATE_LINK /usr/include/ogg ${headers}/ogg SYMBOLIC)
from_source(ogg ${sources}/libogg FILES src/*.c)
from_source(PkgConfig::vorbis ${sources}/libvorbis FILES lib/*.c EXCEPT "barkmel|psytune|tone|vorbisfile"
            HEADERS include INTERNAL lib USES ogg)

# Of FreeType, what draws the outlines of TrueType and OpenType fonts.
generate(headers/outline_modules.h [[
FT_USE_MODULE(FT_Driver_ClassRec, tt_driver_class)
FT_USE_MODULE(FT_Driver_ClassRec, cff_driver_class)
FT_USE_MODULE(FT_Module_Class, psaux_module_class)
FT_USE_MODULE(FT_Module_Class, psnames_module_class)
FT_USE_MODULE(FT_Module_Class, sfnt_module_class)
FT_USE_MODULE(FT_Renderer_Class, ft_smooth_renderer_class)]])
from_source(PkgConfig::freetype ${sources}/freetype/src HEADERS ../include
            FILES base/ftbase.c base/ftbitmap.c base/ftdebug.c base/ftinit.c base/ftmm.c base/ftsystem.c cff/cff.c
                  gzip/ftgzip.c psaux/psaux.c psnames/psnames.c sfnt/sfnt.c smooth/smooth.c truetype/truetype.c
            DEFINES FT2_BUILD_LIBRARY FT_CONFIG_OPTION_SYSTEM_ZLIB FT_CONFIG_MODULES_H=<outline_modules.h>
            USES PkgConfig::zip)
if(EMSCRIPTEN)
    # Its longjmp must be of the same kind as our exceptions.
    target_compile_options(cross_PkgConfig__freetype PRIVATE -sSUPPORT_LONGJMP=wasm)
endif()

generate(tinyexr.cpp "#define TINYEXR_IMPLEMENTATION\n#include <tinyexr.h>")
from_source(tinyexr ${PROJECT_BINARY_DIR} FILES tinyexr.cpp USES PkgConfig::zip)

# Of TIFF's compressions, those that need no further library.
function(configure_tiff)
    foreach(feature HAVE_ASSERT_H HAVE_FCNTL_H HAVE_IEEEFP HAVE_SYS_TYPES_H HAVE_UNISTD_H CCITT_SUPPORT LOGLUV_SUPPORT
            LZW_SUPPORT PACKBITS_SUPPORT ZIP_SUPPORT LIBDEFLATE_SUPPORT STRIPCHOP_DEFAULT SUBIFD_SUPPORT
            DEFAULT_EXTRASAMPLE_AS_ALPHA)
        set(${feature} ON)
    endforeach()
    foreach(bits 8 16 32 64)
        set(TIFF_INT${bits}_T int${bits}_t)
        set(TIFF_UINT${bits}_T uint${bits}_t)
    endforeach()
    set(TIFF_SSIZE_T intptr_t)
    set(SIZEOF_SIZE_T __SIZEOF_SIZE_T__)
    set(HOST_FILLORDER FILLORDER_LSB2MSB)
    set(HOST_BIG_ENDIAN 0)
    set(STRIP_SIZE_DEFAULT 8192)
    set(TIFF_MAX_DIR_COUNT 1048576)
    foreach(header tif_config.h tiffconf.h)
        configure_file(${sources}/tiff/libtiff/${header}.cmake.in ${headers}/${header})
    endforeach()
endfunction()
configure_tiff()
from_source(tiff ${sources}/tiff/libtiff FILES tif_*.c HEADERS .
            EXCEPT "tif_(jbig|jpeg|jpeg_12|lerc|lzma|next|ojpeg|pixarlog|thunder|webp|win32|zstd)"
            USES PkgConfig::zip PkgConfig::deflate)

if(EMSCRIPTEN)
    # Without shared memory, the page needs no special headers from its server.
    add_library(Threads::Threads INTERFACE IMPORTED)
    return()
endif()

find_package(Threads REQUIRED)
if(WIN32)
    # Windows has neither fnmatch nor iconv. Of the headers that musl's iconv.h includes, it needs only size_t.
    foreach(header fnmatch.h iconv.h)
        file(CREATE_LINK ${sources}/musl/include/${header} ${headers}/${header} SYMBOLIC)
    endforeach()
    generate(headers/features.h "")
    generate(headers/bits/alltypes.h "#include <stddef.h>")
    from_source(musl ${sources}/musl FILES src/regex/fnmatch.c src/locale/iconv*.c INTERNAL ${empty})
else()
    include(${CMAKE_CURRENT_LIST_DIR}/cross_assimp.cmake)
    # glibc's iconv loads a library for each encoding, which a static program cannot.
    from_source(musl ${sources}/musl FILES src/locale/iconv*.c INTERNAL ${empty})
endif()
link_libraries(musl)
