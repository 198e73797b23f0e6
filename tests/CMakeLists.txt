find_package(GTest REQUIRED)

add_library(judder_reference STATIC support/reference_gpu.cpp)
target_include_directories(judder_reference PUBLIC .)

file(GLOB test_sources CONFIGURE_DEPENDS *_test.cpp support/*.cpp)
list(FILTER test_sources EXCLUDE REGEX reference_gpu)
add_executable(judder_tests ${test_sources})
target_link_libraries(judder_tests PRIVATE judder_formats judder_shared judder_reference judder_mesa GTest::gmock_main)
add_dependencies(judder_tests judder_cli judder_demos)
target_precompile_headers(judder_tests PRIVATE <gmock/gmock.h> <fmt/format.h> <glm/glm.hpp> <filesystem> <random>)
target_compile_definitions(judder_tests PRIVATE JUDDER_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                JUDDER_BINARY_DIR="${PROJECT_BINARY_DIR}")

include(GoogleTest)
gtest_discover_tests(judder_tests DISCOVERY_MODE PRE_TEST)
