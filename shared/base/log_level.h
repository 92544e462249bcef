/* log_level.h: the log's levels and formats, for code that names one but may not write. */
#pragma once

typedef enum { LOG_DEBUG, LOG_INFO, LOG_WARNING, LOG_ERROR } LogLevel;
typedef enum { LOG_TEXT, LOG_JSON } LogFormat;
