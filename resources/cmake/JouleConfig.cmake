# Joule::core needs no Qt. COMPONENTS plugin adds Joule::plugin, the plugin interfaces, which need Qt Core.
include(CMakeFindDependencyMacro)
find_dependency(glm)
include(${CMAKE_CURRENT_LIST_DIR}/JouleCore.cmake)

if(plugin IN_LIST Joule_FIND_COMPONENTS)
    find_dependency(Qt6 6.4 COMPONENTS Core)
    include(${CMAKE_CURRENT_LIST_DIR}/JoulePlugin.cmake)
endif()
