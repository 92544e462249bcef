#include "content/maps/classes.h"

const ClassProperty facing_property = {
    "facing", PROPERTY_FACING, "",
    "a compass point, or degrees clockwise from east. By default, the object's rotation."};

const ClassInfo *class_info(MarkerClass type)
{
    static const ClassInfo classes[MARKER_CLASS_COUNT] = {
        [MARKER_PLAYER_SPAWN] = {.about = "Where players appear: a point or an area.",
                                 .colour = "#2f6fdd"},
        [MARKER_SPAWNER] =
            {"Keeps creatures alive in a point or an area.",
             "#e03a2f",
             false,
             {{"kind", PROPERTY_CREATURE, "", "What it makes. Required."},
              {"count", PROPERTY_WHOLE, "1", "How many groups it keeps alive."},
              {"route", PROPERTY_ROUTE, "", "The route that they follow: the object, or its name."},
              {"alert_route", PROPERTY_ROUTE, "", "The route for when they are alerted."},
              {"when", PROPERTY_TIME, "always",
               "When they are about: `always`, `day` or `night`."}}},
        [MARKER_ROUTE] = {.about = "A polyline or polygon, which loops.", .colour = "#8e1f8f"},
        [MARKER_DOOR] = {"A door in each cell that it covers.",
                         "#b98a55",
                         true,
                         {{"key", PROPERTY_ITEM, "",
                           "The item that unlocks it. With one, it starts locked."},
                          {"open", PROPERTY_FLAG, "false", "Whether it starts open."}}},
        [MARKER_HIDING_PLACE] = {.about = "Where players can hide.",
                                 .colour = "#8f82c0",
                                 .clears_cell = true},
        [MARKER_POINT_OF_INTEREST] = {.about = "A place that hunting creatures visit.",
                                      .colour = "#9a9478"},
        [MARKER_MIMIC_SPOT] = {"Where a creature can pose as a prop.",
                               "#ec5fa5",
                               true,
                               {{"prop", PROPERTY_PROP, "",
                                 "What it looks like there. By default, as for a `prop`."}}},
        [MARKER_PROP] =
            {"Furniture. One with a name that rules mention can be used.",
             "#7d8c86",
             true,
             {{"kind", PROPERTY_PROP, "",
               "By default, the prop that the object is named for, or else the first solid one."}}},
        [MARKER_CAMPFIRE] = {.about = "Where players can cook.",
                             .colour = "#f08a24",
                             .clears_cell = true},
        [MARKER_CONTAINER] = {"Holds loot, and is harvested as a corpse is.",
                              "#c99700",
                              true,
                              {{"kind", PROPERTY_PROP, USUAL_CONTAINER,
                                "The prop, whose `loot` fills it."}}},
        [MARKER_ZONE] = {.about = "An area that rules know by its name.", .colour = "#12909b"},
    };
    return &classes[type];
}
