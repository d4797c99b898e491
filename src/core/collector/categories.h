/* Each category has a gate: one flag that says whether its zones record. Nothing here takes a lock. */
#pragma once

/* It needs the sites to have started. NULL is no category. */
const int *zoe_categories_find_gate (const char *name);
