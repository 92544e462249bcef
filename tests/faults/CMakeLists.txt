add_executable(fault_run ailments.c faults.c lanes.c main.c merged.c outage.c processes.c sluice.c
               stage.c)
target_link_libraries(fault_run PRIVATE gloam_test_support)
add_dependencies(fault_run gloam)

add_executable(gloam_sabotaged sabotage.c $<TARGET_OBJECTS:gloam>)
target_link_libraries(gloam_sabotaged PRIVATE $<TARGET_PROPERTY:gloam,LINK_LIBRARIES>)
target_link_options(gloam_sabotaged PRIVATE "LINKER:--wrap=keys_commit,--wrap=store_poll")

set_target_properties(fault_run gloam_sabotaged PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

add_test(NAME faults/run COMMAND fault_run)
add_test(NAME faults/caught COMMAND /usr/bin/python3 ${CMAKE_CURRENT_SOURCE_DIR}/caught.py
         $<TARGET_FILE:fault_run> $<TARGET_FILE:gloam_sabotaged>)
set_tests_properties(faults/run faults/caught PROPERTIES TIMEOUT 240 PROCESSORS 2 COST 20)
