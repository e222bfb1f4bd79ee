# Writes the man page OUT from the help of PROGRAM, so that the two cannot disagree.

function(help_of variable)
    execute_process(COMMAND ${PROGRAM} ${ARGN} OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
    string(REPLACE "${PROGRAM}" "terrazzo" text "${text}")
    string(REPLACE "\\" "\\e" text "${text}")
    string(REPLACE "-" "\\-" text "${text}")
    string(STRIP "${text}" text)
    set(${variable} "${text}" PARENT_SCOPE)
endfunction()

help_of(version --version)
help_of(overview --help)
set(page ".TH TERRAZZO 1 \"\" \"${version}\"
.SH NAME
terrazzo \\- render, convert, check, compare and merge maps from the Tiled editor
.SH SYNOPSIS
.B terrazzo
.IR COMMAND \" [\" OPTIONS \"] [\" FILES ]
.SH EXIT STATUS
0 for success, 1 for bad input or findings, and 2 for bad usage.
The commands diff and merge give 1 for differences or conflicts, and 2 for any error.
.SH COMMANDS
")
string(REGEX MATCHALL "\n  [a-z]+ " commands "${overview}")
foreach(command IN LISTS commands)
    string(STRIP "${command}" command)
    help_of(text ${command} --help)
    string(APPEND page ".SS ${command}\n.nf\n${text}\n.fi\n")
endforeach()
file(WRITE ${OUT} "${page}")
