# libFuzzer harnesses for each reader of users' files. A project of its own, as it needs Clang and builds
# the readers alone. docs/validation.md has the commands.
cmake_minimum_required(VERSION 3.25)
project(JouleFuzz LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(root ${PROJECT_SOURCE_DIR}/../..)
find_package(fmt REQUIRED)
find_package(muparser REQUIRED)
find_package(date REQUIRED)
find_package(Qhull REQUIRED)
find_package(Qt6 REQUIRED COMPONENTS Core)
add_compile_options(-O1 -gline-tables-only -D_GLIBCXX_ASSERTIONS
    -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all)
add_link_options(-fsanitize=fuzzer,address,undefined)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${root}/core/math/*.cpp ${root}/core/geometry/*.cpp
    ${root}/core/scene/*.cpp)
add_library(scene STATIC ${sources})
target_include_directories(scene PUBLIC ${root})
target_link_libraries(scene PUBLIC fmt::fmt muparser::muparser Qhull::qhull_r date::date-tz)
target_precompile_headers(scene PRIVATE <algorithm> <filesystem> <functional> <fmt/format.h> <glm/gtc/quaternion.hpp>)

# The harness NAME_fuzz.cpp, with the further sources that match the patterns.
function(add_harness name)
    list(TRANSFORM ARGN PREPEND ${root}/)
    if(ARGN)
        file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
        list(FILTER sources EXCLUDE REGEX "/plugin\\.cpp$")
    else()
        set(sources)
    endif()
    add_executable(${name}_fuzz ${name}_fuzz.cpp ${sources})
    target_link_libraries(${name}_fuzz PRIVATE scene Qt6::Core)
endfunction()

add_harness(scene)
add_harness(formula)
add_harness(units)
add_harness(plan core/lab/sweep/plan.cpp core/lab/statistics/round_numbers.cpp)
add_harness(match core/lab/calibration/match.cpp)
add_harness(replay core/mechanics/replay/trajectory.cpp core/mechanics/model.cpp)
add_harness(series)
add_harness(weather)
add_harness(challenge plugins/pendulum/challenge.cpp)
add_harness(step plugins/step/*.cpp)
add_harness(objects plugins/table/*.cpp)
add_harness(shard core/lab/sweep/shard.cpp)
