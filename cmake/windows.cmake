# The toolchain of `make windows`. The other flavour of mingw-w64 has no std::thread.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
# A folder compiled as one file can have more sections than a plain object holds.
set(CMAKE_CXX_FLAGS_INIT -Wa,-mbig-obj)
# One stripped file, whose threads have as much stack as on Linux.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-static -s -Wl,--stack,8388608,--no-insert-timestamp")
