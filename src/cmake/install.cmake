# Install rules and packages. Every path in them is relative, so that the prefix can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(lob_config_dir ${CMAKE_INSTALL_LIBDIR}/cmake/lob)
install(TARGETS lob lob_core EXPORT lob INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT lob NAMESPACE lob:: FILE lob-targets.cmake DESTINATION ${lob_config_dir})
install(DIRECTORY include/lob TYPE INCLUDE)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/lob)

write_basic_package_version_file(${PROJECT_BINARY_DIR}/lob-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES src/cmake/lob-config.cmake ${PROJECT_BINARY_DIR}/lob-config-version.cmake DESTINATION ${lob_config_dir})

file(RELATIVE_PATH lob_pc_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(src/cmake/lob.pc.in ${PROJECT_BINARY_DIR}/lob.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/lob.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(lob_is_top_level)
    set(CPACK_GENERATOR TGZ)
    include(CPack)
endif()
