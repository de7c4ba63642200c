# Programs that call no GEMM themselves, like one that calls only LAPACK, and name a drop-in last.
cmake_minimum_required(VERSION 3.13)
project(kept C)
find_package(clmm REQUIRED COMPONENTS blas blas64)

file(WRITE "${CMAKE_BINARY_DIR}/main.c"
     "#include <math.h>\nint main(int argc, char **argv) { return argv && cos(argc) > 1; }\n")
string(APPEND CMAKE_EXE_LINKER_FLAGS " -Wl,--as-needed")
foreach(name blas blas64)
  add_executable(${name} "${CMAKE_BINARY_DIR}/main.c")
  target_link_libraries(${name} m clmm::${name})
endforeach()
