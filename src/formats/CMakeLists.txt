find_package(PkgConfig REQUIRED)
pkg_check_modules(codecs REQUIRED IMPORTED_TARGET spng libwebp cgif libzstd liblzma zlib stb)
find_package(draco REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)

option(JUDDER_ASSIMP "Read OBJ and FBX through Assimp" ON)

file(GLOB format_sources CONFIGURE_DEPENDS *.cpp ../doom/*.cpp ../inspect/*.cpp)
list(FILTER format_sources EXCLUDE REGEX assimp_import)
add_library(judder_formats STATIC ${format_sources})
target_link_libraries(judder_formats
    PUBLIC judder_core nlohmann_json::nlohmann_json
    PRIVATE PkgConfig::codecs draco::draco meshoptimizer::meshoptimizer)
target_compile_definitions(judder_formats
    PUBLIC JUDDER_HAS_ASSIMP=$<BOOL:${JUDDER_ASSIMP}>
    PRIVATE TINYGLTF_NO_STB_IMAGE TINYGLTF_NO_STB_IMAGE_WRITE TINYGLTF_NO_EXTERNAL_IMAGE TOML_HEADER_ONLY=1)

if(JUDDER_ASSIMP)
    find_package(assimp REQUIRED)
    target_sources(judder_formats PRIVATE assimp_import.cpp)
    target_link_libraries(judder_formats PRIVATE assimp::assimp)
endif()
