# A project of somebody else's: it knows Joule only as an installed package.
cmake_minimum_required(VERSION 3.25)
project(Outside LANGUAGES CXX)

find_package(Joule REQUIRED)
if(TARGET Qt6::Core)
    message(FATAL_ERROR "The core alone must not need Qt")
endif()
add_executable(drop drop.cpp)
target_link_libraries(drop PRIVATE Joule::core)

find_package(Joule REQUIRED COMPONENTS plugin)
add_library(coast MODULE coast.cpp coast.h)
set_target_properties(coast PROPERTIES AUTOMOC ON PREFIX "")
target_link_libraries(coast PRIVATE Joule::plugin)
