/* What every JSON report has in common. */
#pragma once

#include "report/append.h"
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

/* Rows are written as they come, since json-glib would keep kilobytes for each. The first takes over the
 * node. */
void zoe_json_append (GString *text, JsonNode *node);
void zoe_json_append_text (GString *text, const char *value);
void zoe_json_append_real (GString *text, double value);

/* `members` is an object's text up to the end of a member. Takes over both, and adds those of `object`. */
char *zoe_json_print_after (GString *members, JsonObject *object);
