find_package(glm REQUIRED GLOBAL)
find_package(fmt REQUIRED GLOBAL)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(hwy REQUIRED GLOBAL)
find_package(nlohmann_json REQUIRED)
find_package(TBB REQUIRED GLOBAL)
find_package(muparser REQUIRED)
find_package(Qhull REQUIRED)
find_package(date REQUIRED)

joule_add_headers(joule_plain_headers)

# GCC would copy AVX vectors in halves, and a load of the whole then has to wait for both stores.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
    set(whole_vectors -mmove-max=256 -mstore-max=256)
endif()
joule_add_headers(joule_core_headers OPTIONS ${whole_vectors})

joule_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
add_library(joule_core SHARED ${sources})
set_target_properties(joule_core PROPERTIES OUTPUT_NAME joule-core EXPORT_NAME core)
target_include_directories(joule_core PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}> $<INSTALL_INTERFACE:include/joule>)
target_compile_features(joule_core PUBLIC cxx_std_20)
target_link_libraries(joule_core
    PUBLIC glm::glm
    PRIVATE fmt::fmt Eigen3::Eigen hwy::hwy nlohmann_json::nlohmann_json TBB::tbb muparser::muparser
        Qhull::qhull_r $<LINK_ONLY:date::date-tz>)
target_compile_options(joule_core PRIVATE ${whole_vectors})
target_precompile_headers(joule_core REUSE_FROM joule_core_headers)
set_source_files_properties(version.cpp PROPERTIES COMPILE_DEFINITIONS JOULE_VERSION="${PROJECT_VERSION}")
# date's definitions go to the one file that includes it.
set_source_files_properties(scene/table/zones.cpp PROPERTIES
    COMPILE_DEFINITIONS "$<TARGET_PROPERTY:date::date-tz,INTERFACE_COMPILE_DEFINITIONS>")
