find_package(Threads REQUIRED)
find_path(FMT_INCLUDE_DIR fmt/format.h REQUIRED)
find_path(GLM_INCLUDE_DIR glm/glm.hpp REQUIRED)
find_path(HIGHWAY_INCLUDE_DIR hwy/highway.h REQUIRED)

# The run-time core, which games ship: it needs nothing but headers.
file(GLOB core_sources CONFIGURE_DEPENDS base/*.cpp draw/*.cpp raster/*.cpp gpu/*.cpp gte/*.cpp scene/*.cpp bake/*.cpp
     render/*.cpp)
add_library(judder_core STATIC ${core_sources})
target_include_directories(judder_core PUBLIC . ${PROJECT_SOURCE_DIR}/include)
target_include_directories(judder_core SYSTEM PUBLIC ${FMT_INCLUDE_DIR} ${GLM_INCLUDE_DIR} PRIVATE ${HIGHWAY_INCLUDE_DIR})
target_link_libraries(judder_core PUBLIC Threads::Threads)
target_compile_definitions(judder_core
    PUBLIC JUDDER_VERSION="${PROJECT_VERSION}" FMT_HEADER_ONLY=1
    # The targets of base/simd_target.hpp, with Highway's plain C++ vectors as the scalar one.
    PRIVATE HWY_STATIC_DEFINE HWY_COMPILE_ALL_ATTAINABLE HWY_BROKEN_EMU128=0
            "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)")

file(GLOB capi_sources CONFIGURE_DEPENDS capi/*.cpp)
add_library(judder_shared SHARED ${capi_sources})
set_target_properties(judder_shared PROPERTIES OUTPUT_NAME judder)
add_library(judder::judder ALIAS judder_shared)
target_include_directories(judder_shared PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(judder_shared PRIVATE judder_core)
target_compile_definitions(judder_shared PRIVATE JUDDER_BUILDING_LIBRARY)

if(JUDDER_APPS)
    add_subdirectory(formats)
endif()
