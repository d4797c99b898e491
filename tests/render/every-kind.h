/* A capture of 100 ms that has one of everything that the timeline draws. */
#pragma once

#include "render/layout.h"
#include "support.h"

#define ODD_NAME "vector<int> & \"co\""
#define OWN_COLOR 0x203080

/* Frames are 10 ms long, but for #5, from 50 to 80. "Update" is at `source`, line 7. Returns the file's path.
 */
char *compose_every_kind (const char *source);

/* Fails if there is none. */
const ZoeBand *find_band (const ZoeLayout *layout, const char *name);

/* The bands' names from the top, with commas between. */
char *list_bands (const ZoeLayout *layout);
