# A user's project. programs.sh copies it beside opencl.c, and beside opencl.cpp if there is C++.
cmake_minimum_required(VERSION 3.13)
project(user C)
find_package(clmm REQUIRED)
string(APPEND CMAKE_EXE_LINKER_FLAGS " -Wl,--as-needed")

add_executable(in_c opencl.c)
target_link_libraries(in_c clmm::clmm)

if(EXISTS "${CMAKE_SOURCE_DIR}/opencl.cpp")
  enable_language(CXX)
  add_executable(in_cpp opencl.cpp)
  target_link_libraries(in_cpp clmm::clmm)
endif()

# Programs that call no GEMM themselves, like one that calls only LAPACK, and name a drop-in last.
file(WRITE "${CMAKE_BINARY_DIR}/main.c"
     "#include <clmm_blas.h>\n#include <math.h>\n"
     "int main(int argc, char **argv) { return argv && cos(argc) > 1; }\n")
foreach(name blas blas64)
  if(TARGET clmm::${name})
    add_executable(${name} "${CMAKE_BINARY_DIR}/main.c")
    target_link_libraries(${name} m clmm::${name})
  endif()
endforeach()
