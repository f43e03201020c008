# The toolchain of the downloads for Linux, which `scripts/setup dist` installs. Its C library is glibc 2.28, so the
# wheel loads on that or any later one. Naming the system makes this a cross build, which compiles its own libraries.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
cmake_path(SET tools NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../build/portable-toolchain/bin/x86_64-conda-linux-gnu)
set(CMAKE_C_COMPILER ${tools}-gcc)
set(CMAKE_CXX_COMPILER ${tools}-g++)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
# libstdc++ refers only weakly to the functions for threads, so a static link would leave some out.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-static -s -Wl,--whole-archive -lpthread -Wl,--no-whole-archive")
# The start-up code of a static program registers its unwind tables, which the first exception then sorts, for 10 ms.
# Without those two functions the unwinder uses the linker's sorted index.
string(APPEND CMAKE_EXE_LINKER_FLAGS_INIT
       " -Wl,--eh-frame-hdr,--wrap=__register_frame_info,--wrap=__deregister_frame_info")
set(CMAKE_SHARED_LINKER_FLAGS_INIT "-static-libstdc++ -static-libgcc -s")
# The machine's own archive. Only its SHA-256 is linked, which uses the processor's instructions and needs no glibc.
set(UNPREFAB_LIBCRYPTO /usr/lib/x86_64-linux-gnu/libcrypto.a)
