#include "io/import/refusal.h"

#include "io/error.h"
#include "wire/bytes.h"

#define WIDE_TEXT "it is UTF-16 text. Save it as UTF-8"
#define TRACY "it is a Tracy capture"
#define MAGIC(bytes) bytes, sizeof (bytes) - 1

static const struct {
  const char *magic;
  gsize size;
  const char *reason;
} signatures[] = {
  { MAGIC ("\xff\xfe\0\0"), "it is UTF-32 text. Save it as UTF-8" },
  { MAGIC ("\0\0\xfe\xff"), "it is UTF-32 text. Save it as UTF-8" },
  { MAGIC ("\xff\xfe"), WIDE_TEXT },
  { MAGIC ("\xfe\xff"), WIDE_TEXT },
  { MAGIC ("[\0"), WIDE_TEXT },
  { MAGIC ("{\0"), WIDE_TEXT },
  { MAGIC ("\0["), WIDE_TEXT },
  { MAGIC ("\0{"), WIDE_TEXT },
  { MAGIC ("\0"), "it is not JSON" },
  { MAGIC ("tr\xfdP"), TRACY },
  { MAGIC ("tlZ\x04"), TRACY },
  { MAGIC ("tZst"), TRACY },
  { MAGIC ("PERFILE2"), "it is a recording of Linux perf" },
  { MAGIC ("SQLite format 3"), "it is an SQLite database" },
  { MAGIC ("PK\x03\x04"), "it is a ZIP archive. Unpack it first" },
  { MAGIC ("\x28\xb5\x2f\xfd"), "it is compressed with zstd. Unpack it first" },
  { MAGIC ("\3757zXZ"), "it is compressed with xz. Unpack it first" },
  { MAGIC ("BZh"), "it is compressed with bzip2. Unpack it first" },
  { MAGIC ("\x1f\x8b"), "it is gzipped twice. Unpack it first" },
  { MAGIC ("# tracer:"), "it is ftrace text" },
  { MAGIC ("<"), "it is HTML or XML" },
};

gboolean
zoe_refuse (const ZoeSource *source, const char *reason, GError **error)
{
  g_set_error (error, ZOE_ERROR, ZOE_ERROR_NOT_ZOETROPE,
               "“%s” is not a Zoetrope capture or a Chrome trace: %s", zoe_source_get_name (source), reason);
  return FALSE;
}

/* A run of packets, each of them field 1. That tag is also a line feed, so text has to be told apart. */
static gboolean
is_perfetto (const guint8 *head, gsize size)
{
  ZoeBytes bytes = zoe_bytes (head, size);
  gboolean is_binary = FALSE;

  for (gsize i = 0; i < size; i++)
    is_binary |= head[i] < ' ' && !g_ascii_isspace (head[i]);
  while (zoe_bytes_remain (&bytes)) {
    if (zoe_get_byte (&bytes) != '\n')
      return FALSE;
    zoe_get_sized (&bytes);
  }
  return is_binary;
}

gboolean
zoe_check_looks_like_json (const ZoeSource *source, GError **error)
{
  gsize size;
  const guint8 *head = zoe_source_peek (source, &size);

  if (size == 0)
    return zoe_refuse (source, zoe_source_is_broken (source) ? "its gzip is cut or damaged" : "it is empty",
                       error);
  for (gsize i = 0; i < G_N_ELEMENTS (signatures); i++)
    if (size >= signatures[i].size && memcmp (head, signatures[i].magic, signatures[i].size) == 0)
      return zoe_refuse (source, signatures[i].reason, error);
  return !is_perfetto (head, size) ||
         zoe_refuse (source, "it is a Perfetto protobuf trace. Convert it with “traceconv json”", error);
}
