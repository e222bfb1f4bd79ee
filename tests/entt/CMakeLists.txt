if(TERRAZZO_HAS_entt)
    terrazzo_add_tests(entt SOURCES entt_test.cpp LINK terrazzo::entt)
endif()
