include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# Other programs link this. It holds every stage, and exports only what include/unprefab declares.
add_library(unprefab_shared SHARED $<TARGET_OBJECTS:unprefab_api>)
target_link_libraries(unprefab_shared PRIVATE unprefab_api)
target_link_options(unprefab_shared PRIVATE LINKER:--exclude-libs,ALL)
target_include_directories(unprefab_shared INTERFACE $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_compile_features(unprefab_shared INTERFACE cxx_std_17)
set_target_properties(unprefab_shared PROPERTIES OUTPUT_NAME unprefab EXPORT_NAME unprefab)

if(SKBUILD)
    install(TARGETS unprefab DESTINATION ${SKBUILD_SCRIPTS_DIR})
    install(TARGETS unprefab_shared DESTINATION unprefab)
    return()
endif()

# Members are added to the C++ structs, so each minor version has its own binary interface.
set_target_properties(unprefab_shared PROPERTIES VERSION ${PROJECT_VERSION}
                      SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/unprefab)
install(TARGETS unprefab)
install(TARGETS unprefab_shared EXPORT unprefab)
install(EXPORT unprefab NAMESPACE unprefab:: FILE unprefabConfig.cmake DESTINATION ${package_dir})
write_basic_package_version_file(unprefabConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/unprefabConfigVersion.cmake DESTINATION ${package_dir})
install(DIRECTORY include/unprefab TYPE INCLUDE)
install(DIRECTORY schemas DESTINATION ${CMAKE_INSTALL_DATADIR}/unprefab)
install(FILES LICENSE TYPE DOC)

file(RELATIVE_PATH prefix_from_pc /${CMAKE_INSTALL_LIBDIR}/pkgconfig /)
configure_file(cmake/unprefab.pc.in unprefab.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/unprefab.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

# Installs what `unprefab generate WHAT` prints.
function(install_generated what folder name)
    add_custom_command(TARGET unprefab POST_BUILD COMMAND unprefab generate ${what} > unprefab.${what})
    install(FILES ${PROJECT_BINARY_DIR}/unprefab.${what} DESTINATION ${folder} RENAME ${name})
endfunction()
install_generated(man ${CMAKE_INSTALL_MANDIR}/man1 unprefab.1)
install_generated(bash ${CMAKE_INSTALL_DATADIR}/bash-completion/completions unprefab)
install_generated(zsh ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions _unprefab)
install_generated(fish ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d unprefab.fish)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_SOURCE_DIR}/build/dist)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Gets 3D content out of Unity's files as glTF")
set(CPACK_PACKAGE_DESCRIPTION "Converts Unity projects, packages, bundles and games, with no Unity installed.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_MAINTAINER "The unprefab maintainers")
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
string(REPLACE ".so." "" CPACK_DEBIAN_PACKAGE_DEPENDS ${tiff_soname})
string(REPLACE ".so." "" CPACK_DEBIAN_PACKAGE_RECOMMENDS "${assimp_soname}")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS blender)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
include(CPack)
