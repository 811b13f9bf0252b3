# Script mode: writes OUTPUT, the man page, with its commands taken from the help of MISFOLD.

# Every line of the result follows a newline, and none can be taken for a request.
function(read_help variable)
  execute_process(COMMAND "${MISFOLD}" ${ARGN} --help OUTPUT_VARIABLE text
                  COMMAND_ERROR_IS_FATAL ANY)
  string(REPLACE "\\" "\\e" text "\n${text}")
  string(REPLACE "-" "\\-" text "${text}")
  string(REPLACE "'" "\\(aq" text "${text}")
  string(REPLACE "\n." "\n\\&." text "${text}")
  set(${variable} "${text}" PARENT_SCOPE)
endfunction()

read_help(overview)
string(REGEX MATCHALL "\n  [a-z]+ " names "${overview}")
foreach(name IN LISTS names)
  string(STRIP "${name}" name)
  read_help(text ${name})
  string(REGEX REPLACE "\nusage: ([^\n]*)" "\n.SS \"\\1\"" text "${text}")
  string(REGEX REPLACE "\nexample:\n +([^\n]*)\n" "\n.TP\nExample:\n\\1" text "${text}")
  string(REGEX REPLACE "\n  ([^ \n]+( [^ \n]+)*)  +" "\n.TP\n\\\\fB\\1\\\\fR\n" text "${text}")
  string(REGEX REPLACE "\n\n+" "\n" text "${text}")
  string(APPEND COMMANDS "${text}")
endforeach()
configure_file("${CMAKE_CURRENT_LIST_DIR}/misfold.1.in" "${OUTPUT}" @ONLY)
