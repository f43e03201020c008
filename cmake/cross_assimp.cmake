# assimp for a cross build, with only the readers of COLLADA, 3D Studio and DXF.
function(add_assimp folder)
    # Each reader and each step of processing is built in unless a macro says otherwise.
    file(READ ${folder}/code/Common/ImporterRegistry.cpp readers)
    file(READ ${folder}/code/Common/PostStepRegistry.cpp steps)
    string(REGEX MATCHALL "ASSIMP_BUILD_NO_[A-Za-z0-9_]+" left_out "${readers}${steps}")
    list(FILTER left_out EXCLUDE REGEX "_NO_(COLLADA|3DS|DXF|TRIANGULATE|ARMATUREPOPULATE|VALIDATEDS)_")

    set(GIT_COMMIT_HASH 0)
    foreach(part MAJOR MINOR PATCH)
        set(ASSIMP_VERSION_${part} 0)
    endforeach()
    configure_file(${folder}/revision.h.in ${headers}/revision.h)
    configure_file(${folder}/include/assimp/config.h.in ${headers}/assimp/config.h)
    from_source(minizip ${sources}/zlib/contrib FILES minizip/ioapi.c minizip/unzip.c USES PkgConfig::zip)
    from_source(assimp ${folder}/code HEADERS ../include INTERNAL . .. ../contrib/pugixml/src ${headers}/utf8cpp
                ${sources}/zlib/contrib/minizip
                FILES Common/*.cpp CApi/CInterfaceIOWrapper.cpp Material/*.cpp AssetLib/3DS/*.cpp
                      AssetLib/Collada/*.cpp AssetLib/DXF/*.cpp PostProcessing/ArmaturePopulate.cpp
                      PostProcessing/ProcessHelper.cpp
                      PostProcessing/TriangulateProcess.cpp PostProcessing/ValidateDataStructure.cpp
                EXCEPT "[A-Za-z3]*Exporter|Bitmap|Compression|StandardShapes|Subdivision"
                DEFINES ${left_out} ASSIMP_BUILD_NO_EXPORT ASSIMP_BUILD_NO_OWN_ZLIB
                USES minizip)
    target_compile_definitions(cross_assimp INTERFACE UNPREFAB_HAS_ASSIMP)
    set_target_properties(cross_assimp PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
    # Two of the readers have a class named Node.
    file(GLOB apart ${folder}/code/AssetLib/3DS/*.cpp)
    set_source_files_properties(${apart} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
add_assimp(${sources}/assimp)
