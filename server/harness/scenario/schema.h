/* schema.h: a scenario's file, as JSON Schema. */
#pragma once
#include "content/kit/schema.h"

/* Defines the shape `scenario`. */
void scenario_define_schema(Schema *schema);
