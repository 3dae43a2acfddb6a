# The kinds of target that the folders are built from.

set(JOULE_STANDARD_HEADERS
    <algorithm> <array> <chrono> <cmath> <filesystem> <functional> <map> <memory> <optional> <span> <string>
    <unordered_map> <vector> <fmt/format.h> <glm/geometric.hpp> <glm/gtc/quaternion.hpp>)

# Every .cpp and .h below the folders, so that a new file needs no edit here.
function(joule_sources variable)
    list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE sources)
    list(TRANSFORM ARGN APPEND /*.h OUTPUT_VARIABLE headers)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${sources} ${headers})
    set(${variable} ${files} PARENT_SCOPE)
endfunction()

# Widget code spends its time inside Qt, so -O1 runs as fast and compiles in two thirds of the time.
set(JOULE_WIDGET_OPTIONS $<IF:$<CONFIG:Release>,-O1,-O0>)

function(joule_use_widgets target)
    set_target_properties(${target} PROPERTIES AUTOMOC ON AUTORCC ON)
    target_link_libraries(${target} PRIVATE Qt6::Widgets fmt::fmt)
    target_compile_options(${target} PRIVATE ${JOULE_WIDGET_OPTIONS})
    target_precompile_headers(${target} REUSE_FROM joule_widget_headers)
endfunction()

# A target that exists for its precompiled header.
function(joule_add_headers target)
    cmake_parse_arguments(ARG "" "" "HEADERS;LINK;OPTIONS" ${ARGN})
    file(CONFIGURE OUTPUT ${target}.cpp CONTENT "")
    add_library(${target} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/${target}.cpp)
    target_link_libraries(${target} PRIVATE glm::glm fmt::fmt ${ARG_LINK})
    target_compile_options(${target} PRIVATE ${ARG_OPTIONS})
    target_precompile_headers(${target} PRIVATE ${JOULE_STANDARD_HEADERS} ${ARG_HEADERS})
endfunction()

# The plugin in the current folder. Its `plugin.cpp` holds the QObject; the rest also forms the object
# library plugin_NAME_code, which the tests in tests/plugins/NAME link.
function(joule_add_plugin name)
    cmake_parse_arguments(ARG "WIDGETS" "" "LINK" ${ARGN})
    joule_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
    list(FILTER sources EXCLUDE REGEX "/plugin\\.cpp$")
    add_library(plugin_${name}_code OBJECT ${sources})
    target_link_libraries(plugin_${name}_code PUBLIC joule_host fmt::fmt ${ARG_LINK})
    add_library(plugin_${name} MODULE plugin.cpp)
    target_link_libraries(plugin_${name} PRIVATE plugin_${name}_code)
    set_target_properties(plugin_${name} PROPERTIES
        AUTOMOC ON PREFIX "" OUTPUT_NAME ${name}
        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${JOULE_PLUGIN_DIR})
    if(ARG_WIDGETS)
        target_link_libraries(plugin_${name}_code PUBLIC joule_editor)
        joule_use_widgets(plugin_${name}_code)
        joule_use_widgets(plugin_${name})
    else()
        target_precompile_headers(plugin_${name}_code REUSE_FROM joule_plain_headers)
    endif()
    add_dependencies(plugins plugin_${name})
    install(TARGETS plugin_${name} DESTINATION ${JOULE_PLUGIN_DIR})
endfunction()
