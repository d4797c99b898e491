/* A button that lists what was dropped or repaired. It hides itself when there is nothing to say. */
#pragma once

#include <adwaita.h>

#define ZOE_TYPE_NOTICES (zoe_notices_get_type ())
G_DECLARE_FINAL_TYPE (ZoeNotices, zoe_notices, ZOE, NOTICES, AdwBin)

/* Those in `except` are shown elsewhere. Either may be NULL. */
void zoe_notices_show (ZoeNotices *self, GStrv notices, GStrv except);
