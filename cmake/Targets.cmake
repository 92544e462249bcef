# Compiler settings, and the helper that makes each source folder a target.

if(top_level)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
  endif()
  set(GLOAM_DEBUG_LEVEL "" CACHE STRING "The N of -gN in a Release build; 1 compiles faster")
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                      -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 -Wvla -Wundef)
else()
  # The other project's choices reach this folder too. Its warnings are for its own code, files
  # here share static names, and the static library is made from machine code.
  add_compile_options(-w -fno-lto)
  set(CMAKE_UNITY_BUILD OFF)
  set(CMAKE_INTERPROCEDURAL_OPTIMIZATION OFF)
endif()
# Assertions guard our own invariants, so they stay on in every build.
set(CMAKE_C_FLAGS_RELEASE "-O2 -g${GLOAM_DEBUG_LEVEL}")
set(CMAKE_C_FLAGS_DEBUG "-O0 -g")

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_compile_definitions(_GNU_SOURCE GLOAM_VERSION="${PROJECT_VERSION}")
if(GLOAM_WERROR)
  add_compile_options(-Werror)
endif()
if(GLOAM_SANITIZE)
  add_compile_options(-fsanitize=${GLOAM_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${GLOAM_SANITIZE})
endif()

# gloam_folder(NAME [LIBRARY...]): every source below this folder, as the library gloam_NAME.
# Its headers are included as "FOLDER/file.h".
function(gloam_folder name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
  add_library(gloam_${name} STATIC ${sources})
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR PARENT_PATH parent)
  target_include_directories(gloam_${name} PUBLIC ${parent})
  target_link_libraries(gloam_${name} PUBLIC ${ARGN})
endfunction()
