find_package(CLI11 REQUIRED)

joule_sources(cli_sources cli)
add_executable(joule-cli ${cli_sources})
target_link_libraries(joule-cli PRIVATE joule_host fmt::fmt CLI11::CLI11 TBB::tbb)
target_precompile_headers(joule-cli REUSE_FROM joule_plain_headers)
# Parsing a command line takes no time, but optimising the parser does.
set_source_files_properties(cli/main.cpp PROPERTIES COMPILE_OPTIONS -O0 SKIP_PRECOMPILE_HEADERS ON)

# What joule-cli loads when it has to draw.
joule_sources(picture_sources pictures)
add_library(joule_pictures MODULE ${picture_sources})
set_target_properties(joule_pictures PROPERTIES PREFIX "" OUTPUT_NAME pictures)
target_link_libraries(joule_pictures PRIVATE joule_editor)
joule_use_widgets(joule_pictures)

joule_sources(editor_sources joule)
add_executable(joule ${editor_sources})
target_link_libraries(joule PRIVATE joule_editor)
joule_use_widgets(joule)
