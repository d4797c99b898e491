/* Reads the words of a slot's buffers, and hands each event to the part that takes it. */
#pragma once

#include "collector/replay.h"

/* After each new anchor. */
void zoe_words_start_pass (void);

int64_t zoe_words_time_of (uint64_t word);

/* Returns `end`, or the event that must wait for a fiber to be read on another thread. */
const uint64_t *zoe_words_read (ZoeReplay *replay, const uint64_t *word, const uint64_t *end);
