/* Scans JSON where it lies, as leniently as real traces need. Nothing is built: a value is a piece of the
 * text.
 *
 * The text is followed by ZOE_JSON_PADDING zero bytes, so loops read in blocks and check for no end. Each
 * scan gives the position after what it read, or NULL with `failed_at` set. */
#pragma once

#include <glib.h>
#include <string.h>

#define ZOE_JSON_PADDING 32
#define ZOE_JSON_MAX_DEPTH 1000

typedef struct {
  const char *at;
  gsize size;
} ZoeString;

#define ZOE_LITERAL(literal) ((ZoeString){ (literal), sizeof (literal) - 1 })

typedef enum {
  ZOE_JSON_ABSENT,
  ZOE_JSON_STRING,
  ZOE_JSON_INTEGER,
  ZOE_JSON_REAL, /* also a bare nan or inf */
  ZOE_JSON_TRUE,
  ZOE_JSON_FALSE,
  ZOE_JSON_NULL,
  ZOE_JSON_OBJECT,
  ZOE_JSON_ARRAY,
} ZoeJsonType;

typedef struct {
  const char *at; /* of a string, after its quote */
  guint32 size;
  guint16 type;
  guint16 needs_work; /* a string must be decoded; an object or an array is not strict JSON on one line */
} ZoeValue;

enum {
  ZOE_JSON_BAD_ESCAPE = 1,
  ZOE_JSON_BAD_UNICODE = 2,
};

typedef struct {
  const char *end;
  const char *failed_at; /* at or past `end` if more text might help */
  guint64 line;
  guint oddities; /* in the strings so far */
  gboolean is_lax;
  gboolean is_too_deep;
  GPtrArray *decoded; /* what zoe_json_text() has made, for the owner to clear */
} ZoeJson;

typedef gint8 ZoeSixteen __attribute__ ((vector_size (16)));

static inline ZoeSixteen
zoe_sixteen_at (const char *at)
{
  ZoeSixteen block;

  memcpy (&block, at, sizeof block);
  return block;
}

/* The index of the first byte for which a comparison held, or 16. */
static inline guint
zoe_sixteen_first (ZoeSixteen matches)
{
#ifdef __SSE2__
  typedef char Chars __attribute__ ((vector_size (16)));
  return (guint) __builtin_ctz ((guint) __builtin_ia32_pmovmskb128 ((Chars) matches) | 1U << 16);
#else
  guint64 halves[2];

  memcpy (halves, &matches, sizeof halves);
  return halves[0] != 0   ? __builtin_ctzll (halves[0]) / 8
         : halves[1] != 0 ? 8 + __builtin_ctzll (halves[1]) / 8
                          : 16;
#endif
}

/* Up to 16. */
static inline guint
zoe_count_digits (const char *at)
{
  ZoeSixteen block = zoe_sixteen_at (at);
  return zoe_sixteen_first ((block < '0') | (block > '9'));
}

/* To a quote, a backslash, a control character or a byte past ASCII. */
static inline const char *
zoe_skip_plain (const char *at)
{
  for (;; at += sizeof (ZoeSixteen)) {
    ZoeSixteen block = zoe_sixteen_at (at);
    guint first = zoe_sixteen_first ((block == '"') | (block == '\\') | (block < ' '));

    if (first < sizeof block)
      return at + first;
  }
}

static inline const char *
zoe_json_fail (ZoeJson *json, const char *at)
{
  json->failed_at = at;
  return NULL;
}

static inline const char *
zoe_json_skip_space (ZoeJson *json, const char *at)
{
  if ((guint8) *at > ' ')
    return at;
  for (;; at++) {
    if (*at == ' ')
      continue;
    if (*at != '\n' && *at != '\r' && *at != '\t')
      return at;
    json->line += *at == '\n';
    json->is_lax = TRUE;
  }
}

/* The rarer halves of the two calls below. */
const char *zoe_json_finish_string (ZoeJson *json, const char *at, ZoeValue *value);
const char *zoe_json_scan_other (ZoeJson *json, const char *at, ZoeValue *value, guint depth);

/* `at` is after the quote. */
static inline const char *
zoe_json_scan_string (ZoeJson *json, const char *at, ZoeValue *value)
{
  const char *stop = zoe_skip_plain (at);

  *value = (ZoeValue){ at, (guint32) (stop - at), ZOE_JSON_STRING, FALSE };
  return G_LIKELY (*stop == '"') ? stop + 1 : zoe_json_finish_string (json, stop, value);
}

static inline __attribute__ ((always_inline)) const char *
zoe_json_scan_value (ZoeJson *json, const char *at, ZoeValue *value, guint depth)
{
  if (*at == '"')
    return zoe_json_scan_string (json, at + 1, value);

  guint digits = zoe_count_digits (at);
  gboolean is_real = at[digits] == '.';
  guint last_digits = is_real ? zoe_count_digits (at + digits + 1) : digits;
  guint size = is_real ? digits + 1 + last_digits : digits;

  if (digits == 0 || last_digits % sizeof (ZoeSixteen) == 0 || (*at == '0' && digits > 1) ||
      (at[size] | 0x20) == 'e')
    return zoe_json_scan_other (json, at, value, depth);
  *value = (ZoeValue){ at, size, is_real ? ZOE_JSON_REAL : ZOE_JSON_INTEGER, FALSE };
  return at + size;
}

/* From a key's quote to its value. */
static inline __attribute__ ((always_inline)) const char *
zoe_json_scan_key (ZoeJson *json, const char *at, ZoeValue *key)
{
  if (G_UNLIKELY (*at != '"'))
    return zoe_json_fail (json, at);
  if (G_UNLIKELY ((at = zoe_json_scan_string (json, at + 1, key)) == NULL))
    return NULL;
  if (G_UNLIKELY (*at != ':') && *(at = zoe_json_skip_space (json, at)) != ':')
    return zoe_json_fail (json, at);
  return zoe_json_skip_space (json, at + 1);
}

/* From the end of a value to the next key or item, or to `closer`. */
static inline __attribute__ ((always_inline)) const char *
zoe_json_scan_comma (ZoeJson *json, const char *at, char closer)
{
  if (*at != ',' && *(at = zoe_json_skip_space (json, at)) != ',')
    return G_LIKELY (*at == closer) ? at : zoe_json_fail (json, at);
  at = zoe_json_skip_space (json, at + 1);
  if (G_UNLIKELY (*at == closer))
    json->is_lax = TRUE;
  return at;
}
