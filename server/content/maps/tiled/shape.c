#include "content/maps/tiled/shape.h"

#include <string.h>

enum { ELLIPSE_CORNERS = 32, STEPS_A_CELL = 4, UNIT = FIX(16384) };

static int64_t round_down(double value)
{
    int64_t whole = (int64_t)value;
    return whole - ((double)whole > value);
}

Angle angle_of_degrees(double degrees)
{
    return (Angle)(round_down(degrees / 360 * 65536 + 0.5) & 0xffff);
}

/* Our own trigonometry, so that a map has the same cells under every C library. */
static Point direction(Angle angle)
{
    Vec unit = vec_from_angle(angle, UNIT);
    return (Point){(double)unit.x / UNIT, (double)unit.y / UNIT};
}

static void add_point(Shape *shape, double x, double y)
{
    ARRAY_PUSH(shape->points, (Point){x, y});
}

static void read_points(Shape *shape, const Node *outline, Problems *problems)
{
    const char *at = node_text(outline, "points");
    do {
        Point point;
        if (!parse_number(at, &at, &point.x) || *at++ != ',' || !parse_number(at, &at, &point.y)) {
            NODE_ERROR(problems, outline, "point %u of the %s is not a pair of numbers",
                       shape->points.count + 1, outline->tag);
            return;
        }
        ARRAY_PUSH(shape->points, point);
        at += strspn(at, " ");
    } while (*at);
}

/* The place in a tile object that its x and y name, as shares of its size. */
static Point tile_anchor(const Tileset *set)
{
    const char *name = node_text(set->node, "objectalignment");
    if (!*name || strcmp(name, "unspecified") == 0)
        return (Point){0, 1};
    return (Point){strstr(name, "left")    ? 0
                   : strstr(name, "right") ? 1
                                           : 0.5,
                   strstr(name, "top")      ? 0
                   : strstr(name, "bottom") ? 1
                                            : 0.5};
}

static double object_number(const Object *object, const char *name, Problems *problems)
{
    return node_number(problems, object_holder(object, name), name, 0);
}

/* Gives the top left corner, and fills in a size that the object leaves out. */
static Point place_tile(Tile tile, Point *size, Problems *problems)
{
    const Node *set = tile.set->node;
    const Node *image = node_child(tile.node, "image");
    Point own = {node_number(problems, set, "tilewidth", 0),
                 node_number(problems, set, "tileheight", 0)};
    own.x = node_number(problems, image, "width",
                        node_number(problems, tile.node, "imagewidth", own.x));
    own.y = node_number(problems, image, "height",
                        node_number(problems, tile.node, "imageheight", own.y));
    if (size->x == 0 || size->y == 0)
        *size = own;
    Point anchor = tile_anchor(tile.set);
    Point corner = {-anchor.x * size->x, -anchor.y * size->y};
    const Node *shift = node_child(set, "tileoffset");
    if (shift && own.x >= 1 && own.y >= 1) {
        corner.x += CLAMP(node_number(problems, shift, "x", 0) / own.x, -1e3, 1e3) * size->x;
        corner.y += CLAMP(node_number(problems, shift, "y", 0) / own.y, -1e3, 1e3) * size->y;
    }
    return corner;
}

static void read_box(Shape *shape, const Object *object, const Frame *frame, Problems *problems)
{
    Point size = {object_number(object, "width", problems),
                  object_number(object, "height", problems)};
    Point at = object->tile.set ? place_tile(object->tile, &size, problems) : (Point){0, 0};
    Point middle = {at.x + size.x / 2, at.y + size.y / 2};
    bool thin = size.x < frame->tile_size.x || size.y < frame->tile_size.y;
    if (node_is(object_outline(object), "ellipse") && !thin) {
        shape->kind = SHAPE_AREA;
        for (uint32_t i = 0; i < ELLIPSE_CORNERS; i++) {
            Point way = direction((Angle)(i * 65536 / ELLIPSE_CORNERS));
            add_point(shape, middle.x + way.x * size.x / 2, middle.y + way.y * size.y / 2);
        }
    } else if (thin && shape->rotation % ANGLE_QUARTER) {
        shape->kind = SHAPE_LINE;
        Point half =
            size.x > size.y ? (Point){(size.x - size.y) / 2, 0} : (Point){0, (size.y - size.x) / 2};
        add_point(shape, middle.x - half.x, middle.y - half.y);
        add_point(shape, middle.x + half.x, middle.y + half.y);
    } else {
        shape->kind = shape->rotation % ANGLE_QUARTER ? SHAPE_AREA : SHAPE_BOX;
        add_point(shape, at.x, at.y);
        add_point(shape, at.x + size.x, at.y);
        add_point(shape, at.x + size.x, at.y + size.y);
        add_point(shape, at.x, at.y + size.y);
    }
}

typedef struct {
    int16_t low, centre, high;
} Span;

/* The cells that a shape covers along one axis. False when it misses the map. */
static bool find_span(double from, double to, bool is_line, int32_t side, Span *span)
{
    if (to < 0 || from > side || (from < to && (to == 0 || from == side)))
        return false;
    from = MAX(from, 0);
    to = MIN(to, side);
    int64_t centre = MIN(round_down((from + to) / 2), side - 1);
    int64_t low = is_line ? round_down(from) : -round_down(0.5 - from);
    int64_t high = is_line ? round_down(to) : -round_down(0.5 - to) - 1;
    if (low > high)
        low = high = centre;
    low = MIN(low, side - 1);
    high = MIN(high, side - 1);
    *span = (Span){(int16_t)low, (int16_t)CLAMP(centre, low, high), (int16_t)high};
    return true;
}

static void find_bounds(Shape *shape, const Frame *frame)
{
    Point least = shape->points.items[0];
    Point most = least;
    for (uint32_t i = 1; i < shape->points.count; i++) {
        Point point = shape->points.items[i];
        least = (Point){MIN(least.x, point.x), MIN(least.y, point.y)};
        most = (Point){MAX(most.x, point.x), MAX(most.y, point.y)};
    }
    Span x = {0};
    Span y = {0};
    shape->on_map = find_span(least.x, most.x, shape->kind == SHAPE_LINE, frame->width, &x) &&
                    find_span(least.y, most.y, shape->kind == SHAPE_LINE, frame->height, &y);
    shape->low = (Cell){x.low, y.low};
    shape->centre = (Cell){x.centre, y.centre};
    shape->high = (Cell){x.high, y.high};
}

bool shape_read(Shape *shape, const Object *object, const Frame *frame, Problems *problems)
{
    uint32_t errors = problems->errors;
    shape->points.count = 0;
    shape->rotation = angle_of_degrees(object_number(object, "rotation", problems));
    Point origin = {node_number(problems, object->own, "x", 0) + frame->offset.x,
                    node_number(problems, object->own, "y", 0) + frame->offset.y};
    const Node *outline = object_outline(object);
    if (node_is(outline, "polygon") || node_is(outline, "polyline")) {
        shape->kind = node_is(outline, "polygon") ? SHAPE_AREA : SHAPE_LINE;
        read_points(shape, outline, problems);
    } else if (node_is(outline, "point")) {
        shape->kind = SHAPE_BOX;
        add_point(shape, 0, 0);
    } else {
        read_box(shape, object, frame, problems);
    }
    if (problems->errors != errors)
        return false;
    /* It turns about its origin, in pixels, since tiles need not be square. */
    Point turn = direction(shape->rotation);
    for (uint32_t i = 0; i < shape->points.count; i++) {
        Point *at = &shape->points.items[i];
        *at = (Point){(origin.x + at->x * turn.x - at->y * turn.y) / frame->tile_size.x,
                      (origin.y + at->x * turn.y + at->y * turn.x) / frame->tile_size.y};
    }
    find_bounds(shape, frame);
    return true;
}

bool frame_cell(const Frame *frame, Point point, Cell *cell)
{
    Span x;
    Span y;
    if (!find_span(point.x, point.x, true, frame->width, &x) ||
        !find_span(point.y, point.y, true, frame->height, &y))
        return false;
    *cell = (Cell){x.centre, y.centre};
    return true;
}

static uint64_t steps_between(Point a, Point b)
{
    double length = MAX(MAX(a.x - b.x, b.x - a.x), MAX(a.y - b.y, b.y - a.y));
    return (uint64_t)(MIN(length, 1e9) * STEPS_A_CELL) + 1;
}

uint64_t shape_cost(const Shape *shape)
{
    uint64_t cost =
        (uint64_t)(shape->high.x - shape->low.x + 1) * (uint64_t)(shape->high.y - shape->low.y + 1);
    if (shape->kind != SHAPE_LINE)
        return shape->kind == SHAPE_AREA ? cost * shape->points.count : cost;
    cost = 1;
    for (uint32_t i = 1; i < shape->points.count; i++)
        cost += steps_between(shape->points.items[i - 1], shape->points.items[i]);
    return cost;
}

/* A ray to the east crosses the outline an odd number of times. */
static bool holds(const Shape *shape, Point point)
{
    bool inside = false;
    Point a = shape->points.items[shape->points.count - 1];
    for (uint32_t i = 0; i < shape->points.count; i++) {
        Point b = shape->points.items[i];
        if ((a.y > point.y) != (b.y > point.y))
            inside ^= point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y);
        a = b;
    }
    return inside;
}

static void cover_segment(const Shape *shape, Point a, Point b, Cells *cells)
{
    uint64_t steps = steps_between(a, b);
    for (uint64_t step = 0; step <= steps; step++) {
        double share = (double)step / (double)steps;
        int64_t x = round_down(a.x + (b.x - a.x) * share);
        int64_t y = round_down(a.y + (b.y - a.y) * share);
        if (x < shape->low.x || x > shape->high.x || y < shape->low.y || y > shape->high.y)
            continue;
        Cell cell = cell_at((int32_t)x, (int32_t)y);
        if (!cells->count || !cell_equal(cell, cells->items[cells->count - 1]))
            ARRAY_PUSH(*cells, cell);
    }
}

void shape_cover(const Shape *shape, Cells *cells)
{
    cells->count = 0;
    if (shape->kind == SHAPE_LINE) {
        for (uint32_t i = 1; i < shape->points.count; i++)
            cover_segment(shape, shape->points.items[i - 1], shape->points.items[i], cells);
    } else {
        for (int32_t y = shape->low.y; y <= shape->high.y; y++) {
            for (int32_t x = shape->low.x; x <= shape->high.x; x++) {
                if (shape->kind == SHAPE_BOX || holds(shape, (Point){x + 0.5, y + 0.5}))
                    ARRAY_PUSH(*cells, cell_at(x, y));
            }
        }
    }
    if (cells->count == 0)
        ARRAY_PUSH(*cells, shape->centre);
}
