# cmake -DFOLDER=... -DOUTPUT=... -P EmbedPage.cmake
# Writes a C file that holds every file in the folder, and a route for each.

file(GLOB_RECURSE names RELATIVE "${FOLDER}" "${FOLDER}/*.html" "${FOLDER}/*.css" "${FOLDER}/*.js"
     "${FOLDER}/*.svg")
set(code "#include \"admin/internal.h\"\n#include \"admin/page.h\"\n")
set(routes "")
set(index 0)
foreach(name ${names})
  file(READ "${FOLDER}/${name}" hex HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
  string(APPEND code "
static Answer get_${index}(Request *request)
{
    static const unsigned char bytes[] = {${bytes}0};
    (void)request;
    return page_answer(\"${name}\", bytes, sizeof bytes - 1);
}
")
  set(path "/page/${name}")
  if(name STREQUAL "index.html")
    set(path "/")
  endif()
  string(APPEND routes "    {\"GET\", \"${path}\", get_${index}, .open = true},\n")
  math(EXPR index "${index} + 1")
endforeach()
file(WRITE "${OUTPUT}" "${code}\nconst AdminRoute page_routes[] = {\n${routes}    {0},\n};\n")
