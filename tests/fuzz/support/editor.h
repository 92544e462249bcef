/* editor.h: mutations that keep a text file well formed, so that runs get past its parser: of a
 * number, a name or a line. libFuzzer takes them up in any program that calls this. */
#pragma once
#include <stdbool.h>

/* With `yaml`, it also writes settings and the words of brains. */
void editor_start(bool yaml);
