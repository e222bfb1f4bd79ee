# The programs that data.sh runs over a conformance kit. They are built only on request.
terrazzo_add_program(conformance_round_trip SOURCES round_trip.cpp ../support/model_difference.cpp)
target_include_directories(conformance_round_trip PRIVATE ..)
target_compile_options(conformance_round_trip PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O1>)
set_target_properties(conformance_round_trip PROPERTIES EXCLUDE_FROM_ALL ON)
