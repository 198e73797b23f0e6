find_package(PkgConfig REQUIRED)
pkg_check_modules(codecs REQUIRED IMPORTED_TARGET spng libwebp cgif libzstd liblzma stb)
find_package(draco REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB format_sources CONFIGURE_DEPENDS *.cpp)
add_library(judder_formats STATIC ${format_sources})
target_link_libraries(judder_formats
    PUBLIC judder_core nlohmann_json::nlohmann_json
    PRIVATE PkgConfig::codecs draco::draco meshoptimizer::meshoptimizer)
