# Gives the program its viewer: web/ is bundled and compiled in, with the server of cli/view.
find_program(NODE node REQUIRED NO_CMAKE_FIND_ROOT_PATH)

set(viewer ${PROJECT_BINARY_DIR}/viewer)
set(viewer_files index.html app.js app.css)
list(TRANSFORM viewer_files PREPEND ${viewer}/bundle/)
file(GLOB_RECURSE viewer_sources CONFIGURE_DEPENDS web/gallery/* web/ui/* web/view/* web/viewer/*)
add_custom_command(
    OUTPUT ${viewer_files}
    COMMAND ${PROJECT_SOURCE_DIR}/scripts/web-packages ${viewer} --omit=dev
    COMMAND ${NODE} ${PROJECT_SOURCE_DIR}/web/bundle.mjs view ${viewer} ${viewer}/bundle
    DEPENDS ${viewer_sources} web/bundle.mjs web/package.json
    COMMENT "Bundling the viewer"
    VERBATIM)
foreach(file ${viewer_files})
    cmake_path(GET file FILENAME name)
    string(MAKE_C_IDENTIFIER ${name} function)
    embed_file(unprefab ${function} ${file})
endforeach()

set(server_sources cli/view/browser.cpp cli/view/gallery_routes.cpp cli/view/served_files.cpp cli/view/server.cpp)
target_sources(unprefab PRIVATE ${server_sources})
# On Windows some of them include windows.h.
set_source_files_properties(${server_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_definitions(unprefab PRIVATE UNPREFAB_VIEWER)
# Boost 1.74 would otherwise use std::result_of, which libc++ lacks in C++20.
set_source_files_properties(cli/view/server.cpp PROPERTIES COMPILE_DEFINITIONS BOOST_ASIO_HAS_STD_INVOKE_RESULT)
if(WIN32)
    target_link_libraries(unprefab PRIVATE ws2_32 mswsock)
endif()
