/* A short zone in a tight loop is what loads the service thread most, so its repeats get a loop with no stack
 * and no escapes. */
#pragma once

#include "collector/clock.h"
#include "wire/packer.h"

#define ZOE_PREFETCH_WORDS 128 /* they are in another core's cache */

/* The packer's last event is the end of one such zone. Returns the first word that it leaves. */
const uint64_t *zoe_repeats_pack (ZoePacker *packer, const ZoeClockLine *line, uint32_t site,
                                  const uint64_t *words, const uint64_t *end);
