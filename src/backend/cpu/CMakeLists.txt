# The CPU back end. Its kernels are compiled once for each instruction set of the target processor.
file(GLOB sources CONFIGURE_DEPENDS *.c routines/*.c select/*.c)
target_sources(tenon_objects PRIVATE ${sources})

file(GLOB kernel_sources CONFIGURE_DEPENDS kernels/*.c)
function(add_kernels isa)
  string(TOUPPER ${isa} upper)
  add_library(tenon_${isa} OBJECT ${kernel_sources})
  target_include_directories(tenon_${isa} PRIVATE ${PROJECT_SOURCE_DIR}/include
                             ${PROJECT_SOURCE_DIR}/src)
  target_compile_definitions(tenon_${isa} PRIVATE TN_ISA=${isa} TN_FOR_${upper})
  target_compile_options(tenon_${isa} PRIVATE ${ARGN})
  if(TENON_FUZZ) # Clang takes minutes over each unrolled kernel once it is instrumented
    target_compile_options(tenon_${isa} PRIVATE -O0 -fno-sanitize=fuzzer-no-link,undefined)
  endif()
  target_sources(tenon PRIVATE $<TARGET_OBJECTS:tenon_${isa}>)
  target_sources(tenon_static PRIVATE $<TARGET_OBJECTS:tenon_${isa}>)
endfunction()

add_kernels(portable)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  add_kernels(avx2 -mavx2 -mfma -mf16c)
  add_kernels(avx512 -mavx512f -mavx512bw -mavx512dq -mavx512vl -mfma -mf16c -mprfchw)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64|ARM64)$")
  add_kernels(neon)
endif()
