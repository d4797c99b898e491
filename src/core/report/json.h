/* What every JSON report has in common. */
#pragma once

#include "store/capture.h"

#include <json-glib/json-glib.h>

void zoe_json_set_texts (JsonObject *object, const char *key, GStrv texts);
void zoe_json_set_notices (JsonObject *object, GStrv notices);

/* Says how the clock of a GPU was aligned, if there is one. */
void zoe_json_set_alignment (JsonObject *object, const ZoeCapture *capture);

/* JSON has no number that is not finite, so that is null. */
void zoe_json_set_real (JsonObject *object, const char *key, double value);

/* Takes over the object. The text is indented, and ends with a newline. */
char *zoe_json_print (JsonObject *object);
