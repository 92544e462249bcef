/* log_level.h: the log's levels, for code that names one but may not write. */
#pragma once

typedef enum { LOG_DEBUG, LOG_INFO, LOG_WARNING, LOG_ERROR } LogLevel;
