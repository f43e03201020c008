add_executable(core bindings.cpp)
target_link_libraries(core PRIVATE unprefab_api unprefab_warnings embind)
# At -O2 the linker inlines into huge functions, which the browser is slow to compile, for no gain in speed.
target_link_options(core PRIVATE -O1 LINKER:--strip-all --no-entry -sEXPORT_ES6 -sENVIRONMENT=worker
                    -sDYNAMIC_EXECUTION=0 -sWASM_BIGINT -sEXPORTED_RUNTIME_METHODS=FS,MEMFS
                    -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=8MB)
