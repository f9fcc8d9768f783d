# The CUDA back end needs no toolkit: its kernels are embedded as text, for NVRTC to compile.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
file(GLOB kernels CONFIGURE_DEPENDS kernels/*)

set(embedded ${CMAKE_CURRENT_BINARY_DIR}/sources.c)
add_custom_command(
  OUTPUT ${embedded}
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}/kernels -DOUTPUT=${embedded} -P
          ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
  DEPENDS ${kernels} embed.cmake
  COMMENT "Embedding the CUDA kernels")
add_custom_target(tenon_cuda_sources DEPENDS ${embedded})
add_dependencies(tenon_objects tenon_cuda_sources)
target_sources(tenon_objects PRIVATE ${sources} ${embedded})
