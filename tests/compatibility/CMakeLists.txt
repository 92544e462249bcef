add_executable(compatibility_test conversation.c description.c fixture.c main.c make.c script.c)
target_link_libraries(compatibility_test PRIVATE gloam_test_support gloam_token)
add_dependencies(compatibility_test gloam)
set_target_properties(compatibility_test PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
add_test(NAME compatibility COMMAND compatibility_test)
set_tests_properties(compatibility PROPERTIES TIMEOUT 240)
