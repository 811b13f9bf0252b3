# Script mode: joins the cases of CORPUS that name their releases into OUTPUT, for
# fuzz/store/shipped.c.
file(GLOB cases RELATIVE "${CORPUS}" "${CORPUS}/*/*.mlir")
string(ASCII 12 form_feed)
foreach(case IN LISTS cases)
  file(READ "${CORPUS}/${case}" text)
  if(text MATCHES "// versions: ")
    string(APPEND all "${form_feed}${case}\n${text}")
  endif()
endforeach()
file(WRITE "${OUTPUT}" "${all}")
