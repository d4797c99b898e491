/* Reads the words of a slot's buffers, and hands each event to the part that takes it. */
#pragma once

#include "collector/replay.h"

/* After each new anchor. */
void zoe_words_start_pass (void);

int64_t zoe_words_time_of (uint64_t word);

/* The latest time of a word in this pass, among those that no line between two anchors covered. */
int64_t zoe_words_get_latest (void);

/* Reads no more words in this pass. A viewer uses it to bound the work that a file can ask for. */
void zoe_words_halt (void);

/* Returns `end`, or the event that must wait for a fiber to be read on another thread. */
const uint64_t *zoe_words_read (ZoeReplay *replay, const uint64_t *word, const uint64_t *end);
