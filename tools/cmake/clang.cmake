# Toolchain file: Clang 22 with the libstdc++ of the `g++` on PATH. By default Clang selects the
# distribution's libstdc++, which may be too old for <generator>, <expected> and <format>.
execute_process(COMMAND g++ -print-libgcc-file-name
  OUTPUT_VARIABLE libgcc_path OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND g++ -print-file-name=libstdc++.so
  OUTPUT_VARIABLE libstdcxx_path OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
cmake_path(GET libgcc_path PARENT_PATH gcc_install_directory)
file(REAL_PATH ${libstdcxx_path} libstdcxx_path)
cmake_path(GET libstdcxx_path PARENT_PATH CMAKE_BUILD_RPATH)

set(CMAKE_CXX_COMPILER clang++-22 --gcc-install-dir=${gcc_install_directory})
