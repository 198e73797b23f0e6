find_package(PkgConfig REQUIRED)
pkg_check_modules(osmesa REQUIRED IMPORTED_TARGET osmesa)

add_library(judder_mesa STATIC mesa_renderer.cpp)
target_include_directories(judder_mesa PUBLIC .)
target_link_libraries(judder_mesa PUBLIC judder_core PRIVATE PkgConfig::osmesa)

add_executable(judder_bench main.cpp gpu_plugin.cpp)
target_link_libraries(judder_bench PRIVATE judder_formats judder_mesa judder_reference ${CMAKE_DL_LIBS})
