# Plugin loading needs Qt Core alone, so the command line starts without the widgets.
joule_sources(host_sources plugin)
add_library(joule_host SHARED ${host_sources})
set_target_properties(joule_host PROPERTIES OUTPUT_NAME joule-host EXPORT_NAME plugin)
target_link_libraries(joule_host PUBLIC joule_core Qt6::Core PRIVATE fmt::fmt ${CMAKE_DL_LIBS})

joule_add_headers(joule_widget_headers
    HEADERS <QtWidgets/QtWidgets> LINK Qt6::Widgets OPTIONS ${JOULE_WIDGET_OPTIONS})

# The only code that can include Qt Charts.
joule_sources(chart_sources charts)
add_library(joule_charts OBJECT ${chart_sources})
target_link_libraries(joule_charts PRIVATE joule_host Qt6::Charts Qt6::Svg)
joule_use_widgets(joule_charts)

joule_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
list(REMOVE_ITEM sources ${host_sources} ${chart_sources})
add_library(joule_editor SHARED ${sources})
set_target_properties(joule_editor PROPERTIES OUTPUT_NAME joule-editor)
target_link_libraries(joule_editor PUBLIC joule_host Qt6::Widgets Qt6::Svg PRIVATE joule_charts)
joule_use_widgets(joule_editor)

file(GLOB icons CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/icons/*.svg)
qt_add_resources(joule_editor icons PREFIX /icons BASE ${PROJECT_SOURCE_DIR}/resources/icons FILES ${icons})
