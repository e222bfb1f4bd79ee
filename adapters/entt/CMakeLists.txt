if(TERRAZZO_HAS_entt)
    terrazzo_add_part(entt SOURCES entt_spawner.cpp PUBLIC EnTT::EnTT)
endif()
