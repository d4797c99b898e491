/* What is true of the process and has no time. Every sink gets all of it, and then each change. */
#pragma once

#include "wire/fact.h"

#include <pthread.h>

/* From any thread, whether or not anything records yet. It allocates nothing. Both texts are cut to
 * ZOE_MAX_TEXT, and a NULL or empty value removes the fact. A change that does not fit is left out. */
void zoe_facts_set (ZoeFactKind kind, const char *key, const char *value);

/* It grows with each change. */
uint64_t zoe_facts_get_version (void);

/* Writes the facts that changed after `version`, in at most ZOE_FACTS_SIZE bytes, and brings `version` up to
 * date. Returns their size. */
size_t zoe_facts_copy (uint8_t *out, uint64_t *version);

/* For moving the arena. */
pthread_mutex_t *zoe_facts_get_lock (void);
