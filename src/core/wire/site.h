/* A site is a name, with the place in the source that uses it. A sites chunk is a run of these. */
#pragma once

#include <stdint.h>

#define ZOE_FIRST_SITE 16 /* lower numbers tag other events in a thread's buffer */

typedef struct {
  uint32_t id;
  uint32_t name; /* the id of the site that holds the text; its own if it has no source location */
  uint32_t file; /* likewise, or 0 */
  uint32_t line;
  uint32_t length; /* of the text that follows, padded with zeros to a multiple of four */
} ZoeSiteEntry;

static inline uint32_t
zoe_site_entry_size (uint32_t length)
{
  return (uint32_t) sizeof (ZoeSiteEntry) + ((length + 3) & ~3U);
}
