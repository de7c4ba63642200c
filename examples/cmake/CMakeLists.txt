# Builds examples against an installed clmm:
#     cmake -S examples/cmake -B build/cmake -DCMAKE_PREFIX_PATH=PREFIX && cmake --build build/cmake
cmake_minimum_required(VERSION 3.13)
project(clmm_examples C)

find_package(clmm 1.0 REQUIRED)

add_executable(purification ../purification.c)
target_link_libraries(purification clmm::clmm m)

if(TARGET clmm::fortran)
  enable_language(Fortran)
  add_executable(fortran ../fortran.f90)
  target_link_libraries(fortran clmm::fortran)
endif()

# A real program would name its usual BLAS and LAPACK as well.
if(TARGET clmm::blas)
  add_executable(blas blas.c)
  target_link_libraries(blas clmm::blas)
endif()
