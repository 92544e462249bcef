#include "nav/regions.h"

#include <stdlib.h>

#include "nav/ground.h"

#define NOWHERE UINT32_MAX
#define SEVERAL (NOWHERE - 1)
enum { SQUARE_CELLS = 32 };

static bool flags_gate(uint8_t flags)
{
    return flags & (CELL_GATE | CELL_DOOR);
}

/* Open to every mover, for good. */
static bool flags_plain(uint8_t flags)
{
    return !(flags & (CELL_GATE | CELL_DOOR | CELL_STOPS_FEET));
}

static Cell beside(Cell cell, int side)
{
    static const Cell steps[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    return cell_at(cell.x + steps[side].x, cell.y + steps[side].y);
}

static uint32_t root_of(uint32_t *parents, uint32_t at)
{
    for (; parents[at] != at; at = parents[at])
        parents[at] = parents[parents[at]];
    return at;
}

/* A parent never has a higher number than its child. */
static void join(uint32_t *parents, uint32_t a, uint32_t b)
{
    a = root_of(parents, a);
    b = root_of(parents, b);
    parents[MAX(a, b)] = MIN(a, b);
}

static uint32_t run_at(const Regions *regions, uint32_t index)
{
    RunBlock block = regions->blocks[index / 32];
    return block.runs_before + (uint32_t)__builtin_popcount(block.starts << (31 - index % 32)) - 1;
}

static uint32_t *region_at(const Regions *regions, Cell cell)
{
    return &regions->region_of_run[run_at(regions, grid_index(regions->grid, cell))];
}

/* Returns how many runs there are, and lists every gate. */
static uint32_t find_runs(Regions *regions)
{
    const Grid *grid = regions->grid;
    regions->blocks = NEW(RunBlock, (size_t)grid->width * (size_t)grid->height / 32 + 1);
    uint32_t runs = 0;
    uint32_t index = 0;
    for (int32_t y = 0; y < grid->height; y++) {
        bool in_run = false;
        for (int32_t x = 0; x < grid->width; x++, index++) {
            RunBlock *block = &regions->blocks[index / 32];
            uint8_t flags = grid->flags[index];
            if (index % 32 == 0)
                block->runs_before = runs;
            if (flags_gate(flags))
                ARRAY_PUSH(regions->gates, (Gate){.cell = cell_at(x, y)});
            uint32_t starts = flags_gate(flags) || (flags_plain(flags) && !in_run);
            block->starts |= starts << index % 32;
            runs += starts;
            in_run = flags_plain(flags);
        }
    }
    return runs;
}

/* Joins the runs that touch from row to row. Returns how many regions they make. */
static uint32_t number_regions(Regions *regions, uint32_t runs)
{
    const Grid *grid = regions->grid;
    uint32_t *parents = regions->region_of_run = NEW(uint32_t, runs);
    for (uint32_t run = 0; run < runs; run++)
        parents[run] = run;
    uint32_t width = (uint32_t)grid->width;
    uint32_t index = width;
    for (int32_t y = 1; y < grid->height; y++) {
        bool touched = false;
        for (uint32_t x = 0; x < width; x++, index++) {
            bool touch = flags_plain(grid->flags[index] | grid->flags[index - width]);
            if (touch && !touched)
                join(parents, run_at(regions, index), run_at(regions, index - width));
            touched = touch;
        }
    }
    /* In place: a parent comes before its children, so it already holds its region's number. */
    uint32_t count = 0;
    for (uint32_t run = 0; run < runs; run++)
        parents[run] = parents[run] == run ? count++ : parents[parents[run]];
    return count;
}

/* The one region that surrounds a gate, such as a prop in the open; otherwise NOWHERE. */
static uint32_t region_around(const Regions *regions, Cell cell)
{
    uint32_t around = NOWHERE;
    for (int side = 0; side < 4; side++) {
        Cell next = beside(cell, side);
        uint8_t flags = grid_flags(regions->grid, next);
        if (flags_gate(flags))
            return NOWHERE;
        if (!flags_plain(flags))
            continue;
        if (around != NOWHERE && around != *region_at(regions, next))
            return NOWHERE;
        around = *region_at(regions, next);
    }
    return around;
}

static Gate gate_at(const Regions *regions, Cell cell)
{
    Gate gate = {.cell = cell, .region = *region_at(regions, cell)};
    for (int side = 0; side < 4; side++) {
        Cell next = beside(cell, side);
        uint8_t flags = grid_flags(regions->grid, next);
        gate.sides[side] =
            flags_plain(flags) || flags_gate(flags) ? *region_at(regions, next) : NOWHERE;
    }
    return gate;
}

/* A gate within one region becomes part of it, and costs nothing when it moves. */
static void keep_parting_gates(Regions *regions)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < regions->gates.count; i++) {
        Cell cell = regions->gates.items[i].cell;
        uint32_t around = region_around(regions, cell);
        table_put(&regions->is_gate, grid_index(regions->grid, cell),
                  around == NOWHERE ? kept : NOWHERE);
        if (around == NOWHERE)
            regions->gates.items[kept++] = gate_at(regions, cell);
        else
            *region_at(regions, cell) = around;
    }
    regions->gates.count = kept;
}

static uint32_t *square_at(const Regions *regions, Cell cell)
{
    return &regions->region_of_square[(uint32_t)cell.y / SQUARE_CELLS * regions->squares_across +
                                      (uint32_t)cell.x / SQUARE_CELLS];
}

static void note_region(uint32_t *only, uint32_t region)
{
    *only = *only == NOWHERE || *only == region ? region : SEVERAL;
}

static void survey_squares(Regions *regions)
{
    const Grid *grid = regions->grid;
    regions->squares_across = (uint32_t)grid->width / SQUARE_CELLS + 1;
    size_t count = regions->squares_across * ((size_t)grid->height / SQUARE_CELLS + 1);
    regions->region_of_square = NEW(uint32_t, count);
    for (size_t i = 0; i < count; i++)
        regions->region_of_square[i] = NOWHERE;
    uint32_t whole = NOWHERE;
    uint32_t index = 0;
    uint32_t runs = 0;
    for (int32_t y = 0; y < grid->height; y++) {
        for (int32_t x = 0; x < grid->width; x++, index++) {
            uint32_t starts = regions->blocks[index / 32].starts >> index % 32 & 1;
            runs += starts;
            if (!starts && (x % SQUARE_CELLS || !flags_plain(grid->flags[index])))
                continue;
            uint32_t region = regions->region_of_run[runs - 1];
            note_region(square_at(regions, cell_at(x, y)), region);
            note_region(&whole, region);
        }
    }
    regions->undivided = whole != SEVERAL;
}

Regions regions_create(const Grid *grid)
{
    Regions regions = {.grid = grid};
    regions.region_count = number_regions(&regions, find_runs(&regions));
    keep_parting_gates(&regions);
    survey_squares(&regions);
    for (Mover mover = 0; mover < MOVER_COUNT; mover++) {
        regions.joined[mover] = NEW(uint32_t, regions.region_count);
        regions.joins_stale[mover] = true;
    }
    return regions;
}

void regions_destroy(Regions *regions)
{
    free(regions->blocks);
    free(regions->region_of_run);
    free(regions->region_of_square);
    free(regions->gates.items);
    table_free(&regions->is_gate);
    for (Mover mover = 0; mover < MOVER_COUNT; mover++)
        free(regions->joined[mover]);
    *regions = (Regions){0};
}

static bool passes(const Regions *regions, Mover mover, Cell cell)
{
    return mover_passes(mover, grid_flags(regions->grid, cell));
}

static void join_through(Regions *regions, Mover mover, Gate gate)
{
    for (int side = 0; side < 4; side++) {
        Cell next = beside(gate.cell, side);
        if (gate.sides[side] != NOWHERE && passes(regions, mover, next))
            join(regions->joined[mover], gate.region, gate.sides[side]);
    }
}

/* Joins cannot be undone one by one, so after a gate has shut they are all made again. */
static void join_all(Regions *regions, Mover mover)
{
    for (uint32_t region = 0; region < regions->region_count; region++)
        regions->joined[mover][region] = region;
    for (uint32_t i = 0; i < regions->gates.count; i++)
        if (passes(regions, mover, regions->gates.items[i].cell))
            join_through(regions, mover, regions->gates.items[i]);
    regions->joins_stale[mover] = false;
}

void regions_cell_changed(Regions *regions, Mover mover, Cell cell)
{
    uint32_t gate = NOWHERE;
    if (!table_get(&regions->is_gate, grid_index(regions->grid, cell), &gate))
        regions->stale = true;
    if (gate == NOWHERE)
        return;
    if (!passes(regions, mover, cell))
        regions->joins_stale[mover] = true;
    else if (!regions->joins_stale[mover])
        join_through(regions, mover, regions->gates.items[gate]);
}

bool regions_connected(Regions *regions, Mover mover, Cell one, Cell other)
{
    if (regions->undivided && !regions->stale)
        return true;
    uint32_t area = regions_area(regions, mover, one);
    return area == regions_area(regions, mover, other);
}

uint32_t regions_area(Regions *regions, Mover mover, Cell cell)
{
    if (regions->stale) {
        Regions old = *regions;
        *regions = regions_create(old.grid);
        regions_destroy(&old);
    }
    if (regions->joins_stale[mover])
        join_all(regions, mover);
    uint32_t region = *square_at(regions, cell);
    return root_of(regions->joined[mover], region == SEVERAL ? *region_at(regions, cell) : region);
}
