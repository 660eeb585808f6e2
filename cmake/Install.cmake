# Install rules, the CMake package and the CPack archive. All paths are relative, so an install can be moved.
include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/flinch)

if(APPLE)
  set(origin @loader_path)
else()
  set(origin $ORIGIN)
endif()

# Each library has its own targets file, so that a consumer needs only the dependencies of those it uses.
get_property(libraries GLOBAL PROPERTY flinch_libraries)
foreach(library IN LISTS libraries)
  get_target_property(name ${library} EXPORT_NAME)
  set_property(TARGET ${library} APPEND PROPERTY INSTALL_RPATH ${origin})
  install(TARGETS ${library} EXPORT ${name}-targets)
  install(EXPORT ${name}-targets NAMESPACE flinch:: DESTINATION ${package_folder})
endforeach()
install(DIRECTORY include/flinch TYPE INCLUDE)

get_property(ui_packages GLOBAL PROPERTY flinch_ui_packages)
get_property(unity_packages GLOBAL PROPERTY flinch_unity_packages)
configure_package_config_file(cmake/flinch-config.cmake.in flinch-config.cmake INSTALL_DESTINATION ${package_folder})
write_basic_package_version_file(flinch-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/flinch-config.cmake ${PROJECT_BINARY_DIR}/flinch-config-version.cmake
              cmake/modules/FindAssimp.cmake cmake/modules/FindImGui.cmake cmake/modules/FindLibYAML.cmake
        DESTINATION ${package_folder})

file(RELATIVE_PATH libraries_from_programs ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
foreach(program IN ITEMS flinch_cli demo_platformer)
  if(TARGET ${program})
    set_property(TARGET ${program} APPEND PROPERTY INSTALL_RPATH ${origin}/${libraries_from_programs})
    install(TARGETS ${program})
  endif()
endforeach()
install(FILES LICENSE CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/flinch)

if(PROJECT_IS_TOP_LEVEL)
  if(WIN32)
    set(CPACK_GENERATOR ZIP)
  else()
    set(CPACK_GENERATOR TGZ)
  endif()
  set(CPACK_PACKAGE_FILE_NAME flinch-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
  set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
  set(CPACK_STRIP_FILES ON)
  include(CPack)
endif()
