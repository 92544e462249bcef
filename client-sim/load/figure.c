#include "load/figure.h"

#include <math.h>
#include <string.h>

json_t *figure_real(double value)
{
    double scale = fabs(value) < 10 ? 1000 : 100, rounded = round(value * scale) / scale;
    return isfinite(rounded) ? json_real(rounded) : json_null();
}

json_t *figure_ratio(double amount, double per)
{
    return figure_real(per > 0 ? amount / per : NAN);
}

static json_t *percentile_ms(const Histogram *histogram, double percent)
{
    return figure_ratio((double)histogram_percentile(histogram, percent),
                        histogram->count ? 1000 : 0);
}

json_t *figure_spread_ms(const Histogram *histogram)
{
    return json_pack("{so so so so so}", "mean",
                     figure_ratio((double)histogram->sum, (double)histogram->count * 1000), "p50",
                     percentile_ms(histogram, 50), "p90", percentile_ms(histogram, 90), "p99",
                     percentile_ms(histogram, 99), "max", percentile_ms(histogram, 100));
}

void figure_put_count(json_t *object, const char *key, uint64_t count)
{
    json_object_set_new(object, key, json_integer((json_int_t)count));
}

void figure_put_ratio(json_t *object, const char *key, uint64_t amount, double per)
{
    json_object_set_new(object, key, figure_ratio((double)amount, per));
}

const json_t *figure_find(const json_t *object, const char *path)
{
    for (;;) {
        const json_t *whole = json_object_get(object, path);
        char key[64];
        size_t size = strcspn(path, ".");
        if (whole || !path[size] || size >= sizeof key)
            return whole;
        memcpy(key, path, size);
        key[size] = '\0';
        object = json_object_get(object, key);
        path += size + 1;
    }
}

double figure_number(const json_t *object, const char *path)
{
    const json_t *value = figure_find(object, path);
    if (json_is_boolean(value))
        return json_is_true(value);
    return json_is_number(value) ? json_number_value(value) : NAN;
}

const char *figure_text(const json_t *object, const char *path)
{
    const char *text = json_string_value(figure_find(object, path));
    return text ? text : "";
}
