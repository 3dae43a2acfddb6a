file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/${JOULE_DATA_DIR})
foreach(folder examples levels)
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/${JOULE_DATA_DIR}/${folder} SYMBOLIC)
endforeach()
