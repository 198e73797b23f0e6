add_library(judder_reference STATIC support/reference_gpu.cpp)
target_include_directories(judder_reference PUBLIC .)

# library/ needs only the core. command/ also needs the file formats and the judder command.
file(GLOB test_sources CONFIGURE_DEPENDS library/*.cpp support/*.cpp)
list(FILTER test_sources EXCLUDE REGEX reference_gpu)
add_executable(judder_tests ${test_sources})
if(JUDDER_APPS)
    file(GLOB command_tests CONFIGURE_DEPENDS command/*.cpp)
    target_sources(judder_tests PRIVATE ${command_tests})
    target_link_libraries(judder_tests PRIVATE judder_formats judder_mesa)
    add_dependencies(judder_tests judder_cli judder_demos)
else()
    target_sources(judder_tests PRIVATE ../src/formats/files.cpp)
endif()

if(CMAKE_CROSSCOMPILING)
    add_subdirectory(/usr/src/googletest googletest EXCLUDE_FROM_ALL)
else()
    find_package(GTest REQUIRED)
endif()
target_link_libraries(judder_tests PRIVATE judder_core judder_shared judder_reference GTest::gmock_main)
target_precompile_headers(judder_tests PRIVATE <gmock/gmock.h> <fmt/format.h> <glm/glm.hpp> <filesystem> <random>)
target_compile_definitions(judder_tests PRIVATE JUDDER_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                JUDDER_BINARY_DIR="${PROJECT_BINARY_DIR}")

include(GoogleTest)
gtest_discover_tests(judder_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
