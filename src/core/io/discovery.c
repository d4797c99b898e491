#include "io/discovery.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>

#define GROUP "Program"

static void
free_program (gpointer data)
{
  ZoeProgram *program = data;

  g_free (program->name);
  g_free (program->host);
  g_free (program->token);
  g_free (program);
}

/* A program holds a lock on its file for as long as it lives. One that died left the file behind. */
static gboolean
is_alive (const char *path)
{
  int file = g_open (path, O_RDONLY | O_CLOEXEC | O_NONBLOCK, 0);
  if (file < 0)
    return FALSE;

  gboolean is_held = flock (file, LOCK_SH | LOCK_NB) != 0;
  if (!is_held)
    g_unlink (path);
  g_close (file, NULL);
  return is_held;
}

static ZoeProgram *
read_program (const char *path)
{
  g_autoptr (GKeyFile) keys = g_key_file_new ();
  if (!is_alive (path) || !g_key_file_load_from_file (keys, path, G_KEY_FILE_NONE, NULL))
    return NULL;

  g_autofree char *name = g_key_file_get_value (keys, GROUP, "name", NULL);
  ZoeProgram *program = g_new (ZoeProgram, 1);
  *program = (ZoeProgram){
    .name = g_utf8_make_valid (name != NULL ? name : "", -1),
    .pid = (guint) g_key_file_get_uint64 (keys, GROUP, "pid", NULL),
    .host = g_key_file_get_string (keys, GROUP, "host", NULL),
    .port = (guint16) g_key_file_get_uint64 (keys, GROUP, "port", NULL),
    .token = g_key_file_get_string (keys, GROUP, "token", NULL),
  };
  if (program->host == NULL || program->token == NULL || program->port == 0) {
    free_program (program);
    return NULL;
  }

  /* One that listens on every interface is reached on loopback. */
  if (g_str_equal (program->host, "0.0.0.0") || g_str_equal (program->host, "::")) {
    char *loopback = g_strdup (program->host[0] == ':' ? "::1" : "127.0.0.1");
    g_free (program->host);
    program->host = loopback;
  }
  return program;
}

static int
compare_programs (gconstpointer a, gconstpointer b)
{
  const ZoeProgram *left = *(ZoeProgram *const *) a, *right = *(ZoeProgram *const *) b;
  int order = g_utf8_collate (left->name, right->name);

  return order != 0 ? order : (left->pid > right->pid) - (left->pid < right->pid);
}

char *
zoe_discovery_folder (void)
{
  return g_build_filename (g_get_user_runtime_dir (), "zoetrope", NULL);
}

GPtrArray *
zoe_discover_programs (void)
{
  GPtrArray *programs = g_ptr_array_new_with_free_func (free_program);
  g_autofree char *folder = zoe_discovery_folder ();
  g_autoptr (GDir) entries = g_dir_open (folder, 0, NULL);

  for (const char *name; entries != NULL && (name = g_dir_read_name (entries)) != NULL;) {
    g_autofree char *path = g_build_filename (folder, name, NULL);
    ZoeProgram *program = g_str_has_suffix (name, ".program") ? read_program (path) : NULL;

    if (program != NULL)
      g_ptr_array_add (programs, program);
  }
  g_ptr_array_sort (programs, compare_programs);
  return programs;
}

char *
zoe_program_address (const ZoeProgram *program)
{
  if (strchr (program->host, ':') != NULL)
    return g_strdup_printf ("%s@[%s]:%u", program->token, program->host, program->port);
  return g_strdup_printf ("%s@%s:%u", program->token, program->host, program->port);
}
