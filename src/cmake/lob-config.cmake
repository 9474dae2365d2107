include(${CMAKE_CURRENT_LIST_DIR}/lob-targets.cmake)
