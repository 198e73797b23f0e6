find_package(CLI11 REQUIRED)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(judder_cli ${cli_sources})
set_target_properties(judder_cli PROPERTIES OUTPUT_NAME judder)
target_include_directories(judder_cli PRIVATE .)
target_link_libraries(judder_cli PRIVATE judder_formats CLI11::CLI11)
