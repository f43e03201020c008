add_executable(core bindings.cpp)
target_link_libraries(core PRIVATE unprefab_api unprefab_warnings embind)
target_link_options(core PRIVATE --no-entry -sEXPORT_ES6 -sENVIRONMENT=worker -sDYNAMIC_EXECUTION=0 -sWASM_BIGINT
                    -sEXPORTED_RUNTIME_METHODS=FS,MEMFS -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=8MB)
