/* commands.h: the subcommands of `gloam`, one file each. Each gets the arguments from the last
 * word of its own name on, and returns the exit status. */
#pragma once
#include "base/options.h"
int command_audit(int argc, char **argv);
int command_brain(int argc, char **argv);
int command_check(int argc, char **argv);
int command_health(int argc, char **argv);
int command_export(int argc, char **argv);
int command_import(int argc, char **argv);
int command_init(int argc, char **argv);
int command_kit(int argc, char **argv);
int command_settings(int argc, char **argv);
int command_map_draw(int argc, char **argv);
int command_map_info(int argc, char **argv);
int command_map_paths(int argc, char **argv);
int command_words(int argc, char **argv);
int command_token(int argc, char **argv);
int command_serve(int argc, char **argv);
int command_scenario(int argc, char **argv);
int command_replay(int argc, char **argv);
int command_bench(int argc, char **argv);
