#include "io/import/event.h"

/* A key of up to eight bytes is one word, and this multiple of it gives each field a slot of its own. */
#define SLOT_MULTIPLIER G_GUINT64_CONSTANT (0xf3fdfbe3d57715f1)
#define SLOT_SHIFT 59

static const struct {
  char key[8];
  ZoeEventField field;
} slots[1 << (64 - SLOT_SHIFT)] = {
  [4] = { "tid", ZOE_FIELD_TID },
  [5] = { "cname", ZOE_FIELD_COLOR },
  [6] = { "name", ZOE_FIELD_NAME },
  [7] = { "args", ZOE_FIELD_ARGS },
  [9] = { "id", ZOE_FIELD_ID },
  [10] = { "pid", ZOE_FIELD_PID },
  [11] = { "tdur", ZOE_FIELD_THREAD_LENGTH },
  [14] = { "bind_id", ZOE_FIELD_BIND_ID },
  [15] = { "id2", ZOE_FIELD_ID2 },
  [16] = { "bp", ZOE_FIELD_BINDING },
  [17] = { "dur", ZOE_FIELD_LENGTH },
  [18] = { "flow_out", ZOE_FIELD_FLOW_OUT },
  [19] = { "s", ZOE_FIELD_EXTENT },
  [20] = { "ts", ZOE_FIELD_TIME },
  [23] = { "cat", ZOE_FIELD_CATEGORY },
  [25] = { "tts", ZOE_FIELD_THREAD_TIME },
  [29] = { "ph", ZOE_FIELD_PHASE },
  [30] = { "scope", ZOE_FIELD_SCOPE },
  [31] = { "flow_in", ZOE_FIELD_FLOW_IN },
};

/* ZOE_N_FIELDS for any other key. */
static inline ZoeEventField
find_field (ZoeString key)
{
  guint64 word, known;

  if (key.size - 1 >= sizeof word)
    return ZOE_N_FIELDS;
  memcpy (&word, key.at, sizeof word);
  word &= G_MAXUINT64 >> (64 - 8 * key.size);

  guint slot = (guint) (word * SLOT_MULTIPLIER >> SLOT_SHIFT);
  memcpy (&known, slots[slot].key, sizeof known);
  return word == known && word != 0 ? slots[slot].field : ZOE_N_FIELDS;
}

static inline ZoeMember *
add_member (ZoeRawEvent *event, ZoeMembers *members)
{
  if (G_LIKELY (members->count < ZOE_MOST_MEMBERS))
    return &members->items[members->count++];
  event->has_lost_members = TRUE;
  return &members->items[ZOE_MOST_MEMBERS];
}

static const char *
scan_arguments (ZoeJson *json, const char *at, ZoeRawEvent *event)
{
  for (at = zoe_json_skip_space (json, at + 1); *at != '}';) {
    ZoeMember *member = add_member (event, &event->arguments);

    if ((at = zoe_json_scan_key (json, at, &member->key)) == NULL ||
        (at = zoe_json_scan_value (json, at, &member->value, 2)) == NULL ||
        (at = zoe_json_scan_comma (json, at, '}')) == NULL)
      return NULL;
  }
  return at + 1;
}

/* A producer writes its keys in one order, so most need only be compared with the guess. */
static inline const char *
scan_field (ZoeJson *json, const char *at, ZoeKeyGuess *guess, ZoeValue *key, ZoeEventField *field)
{
  guint64 bytes;

  memcpy (&bytes, at, sizeof bytes);
  if (G_LIKELY ((bytes & guess->mask) == guess->bytes && guess->mask != 0)) {
    *field = guess->field;
    return zoe_json_skip_space (json, at + guess->size);
  }

  const char *value = zoe_json_scan_key (json, at, key);
  if (value == NULL)
    return NULL;

  guint32 size = key->size + 3;
  *field = find_field (zoe_json_text (json, key));
  if (*field != ZOE_N_FIELDS && size <= sizeof bytes && at[size - 1] == ':') {
    guint64 mask = G_MAXUINT64 >> (64 - 8 * size);
    *guess = (ZoeKeyGuess){ bytes & mask, mask, size, *field };
  }
  return value;
}

const char *
zoe_event_scan (ZoeJson *json, const char *at, ZoeRawEvent *event)
{
  ZoeEventField field = ZOE_N_FIELDS;
  guint32 present = 0;
  ZoeValue key = { 0 };

  event->line = json->line;
  event->arguments.count = event->others.count = 0;
  event->has_lost_members = FALSE;
  for (at = zoe_json_skip_space (json, at + 1); *at != '}';) {
    if ((at = scan_field (json, at, &event->guesses[field], &key, &field)) == NULL)
      return NULL;

    if (field == ZOE_FIELD_ARGS && *at == '{') {
      at = scan_arguments (json, at, event);
    } else if (field != ZOE_N_FIELDS) {
      at = zoe_json_scan_value (json, at, &event->fields[field], 1);
      present |= (guint32) (event->fields[field].type != ZOE_JSON_NULL) << field;
    } else {
      ZoeMember *member = add_member (event, &event->others);

      member->key = key;
      at = zoe_json_scan_value (json, at, &member->value, 1);
    }
    if (at == NULL || (at = zoe_json_scan_comma (json, at, '}')) == NULL)
      return NULL;
  }
  event->present = present;
  return at + 1;
}
