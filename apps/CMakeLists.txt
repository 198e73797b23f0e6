find_package(CLI11 REQUIRED)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(judder_cli ${cli_sources})
set_target_properties(judder_cli PROPERTIES OUTPUT_NAME judder)
target_include_directories(judder_cli PRIVATE .)
target_link_libraries(judder_cli PRIVATE judder_formats CLI11::CLI11)

find_package(Python3 REQUIRED)
file(GLOB demo_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/demos/*.py ${PROJECT_SOURCE_DIR}/demos/*.toml)
add_custom_command(OUTPUT ${PROJECT_BINARY_DIR}/demos/crypt.glb
    COMMAND Python3::Interpreter -B ${PROJECT_SOURCE_DIR}/demos/make_demos.py ${PROJECT_BINARY_DIR}/demos
    DEPENDS ${demo_sources} VERBATIM)
add_custom_target(judder_demos ALL DEPENDS ${PROJECT_BINARY_DIR}/demos/crypt.glb)
