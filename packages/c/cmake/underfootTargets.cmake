# Defines the two targets, from the folders in underfoot_headers, underfoot_libraries and underfoot_runtime.
set(underfoot_shared "${underfoot_runtime}/${CMAKE_SHARED_LIBRARY_PREFIX}underfoot${CMAKE_SHARED_LIBRARY_SUFFIX}")
set(underfoot_static "${underfoot_libraries}/${CMAKE_STATIC_LIBRARY_PREFIX}underfoot${CMAKE_STATIC_LIBRARY_SUFFIX}")

# What Rust's standard library needs.
if(WIN32)
  set(underfoot_import_library "${underfoot_libraries}/underfoot.dll.lib")
  set(underfoot_system_libraries dbghelp ntdll userenv ws2_32)
else()
  set(underfoot_system_libraries dl m pthread)
endif()

if(NOT TARGET underfoot::shared)
  add_library(underfoot::shared SHARED IMPORTED GLOBAL)
  set_target_properties(underfoot::shared PROPERTIES
    IMPORTED_LOCATION "${underfoot_shared}"
    IMPORTED_IMPLIB "${underfoot_import_library}"
    INTERFACE_INCLUDE_DIRECTORIES "${underfoot_headers}")
  add_library(underfoot::static STATIC IMPORTED GLOBAL)
  set_target_properties(underfoot::static PROPERTIES
    IMPORTED_LOCATION "${underfoot_static}"
    INTERFACE_INCLUDE_DIRECTORIES "${underfoot_headers}"
    INTERFACE_LINK_LIBRARIES "${underfoot_system_libraries}")
endif()
