terrazzo_add_benchmark(rules SOURCES main.cpp)
