/* words.h: the catalogue's names, put as a player would say them. */
#pragma once
#include "client/gloam_client.h"

/* A line of text that is passed by value. What does not fit is cut between characters. */
typedef struct {
    char text[400];
} Words;

Words words_of(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* "raw_meat" becomes "raw meat", or with words_title "Raw meat". */
Words words_plain(const char *name);
Words words_title(const char *name);
Words words_item(const GloamClient *client, int32_t item);
Words words_kind(const GloamClient *client, int32_t kind);
Words words_sound(const char *cue);
/* Why an action was refused, or "" where that needs no saying. */
Words words_refusal(const GloamClient *client, int32_t action, int32_t outcome);
