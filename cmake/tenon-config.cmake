# Gives tenon::tenon and tenon::tenon_vision, and each with _static after its name.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
include(${CMAKE_CURRENT_LIST_DIR}/tenon-targets.cmake)
