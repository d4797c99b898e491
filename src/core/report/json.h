/* What every JSON report has in common. */
#pragma once

#include <json-glib/json-glib.h>

void zoe_json_set_notices (JsonObject *object, GStrv notices);

/* Takes over the object. The text is indented, and ends with a newline. */
char *zoe_json_print (JsonObject *object);
