terrazzo_add_module(pipeline SOURCES
    check.cpp check_config.cpp check_report.cpp codegen.cpp convert.cpp cpp_names.cpp dependency_collector.cpp
    file_checks.cpp spelling.cpp summary.cpp validator.cpp)
