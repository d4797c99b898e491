/* What particular tools mean by their names, categories and threads. */
#pragma once

#include "io/import/staging.h"

typedef struct {
  guint64 correlation;
  gint64 time;
  const ZoeStagedThread *thread;
} ZoeLaunch;

/* Gives a new place its role. */
void zoe_recognise_place (ZoeStaging *trace, ZoePlace *place);

/* For a slice whose place has a role. Returns the thread that it goes on. */
ZoeStagedThread *zoe_recognise_slice (ZoeStaging *trace, const ZoeRawEvent *event, const ZoePlace *place,
                                      ZoeStagedThread *thread, gint64 start);

/* Once its slices are nested. Decides what kind of track it is, and takes frames from it if it has the most.
 */
void zoe_recognise_thread (ZoeStaging *trace, ZoeStagedThread *thread);

void zoe_sort_launches (ZoeStaging *trace);
const ZoeLaunch *zoe_find_launch (const ZoeStaging *trace, guint64 correlation);

/* For a `cname`; 0 if it is not known. */
guint32 zoe_find_color (ZoeString name);
