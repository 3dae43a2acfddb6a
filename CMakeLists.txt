cmake_minimum_required(VERSION 3.25)
project(Joule VERSION 0.1.0 DESCRIPTION "Scene editor and physics lab" LANGUAGES CXX)

option(JOULE_WERROR "Treat warnings as errors" OFF)
option(BUILD_TESTING "Build the tests and benchmarks" ON)
set(JOULE_SANITIZE "" CACHE STRING "Value of -fsanitize=, such as address,undefined")

include(resources/cmake/Toolchain.cmake)
include(resources/cmake/Targets.cmake)

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Widgets Charts Svg)

add_subdirectory(core)
add_subdirectory(editor)
add_subdirectory(plugins)
add_subdirectory(app)
add_subdirectory(resources)
include(resources/cmake/Package.cmake)
if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()
