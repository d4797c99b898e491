/* Tells ThreadSanitizer what GLib puts in order. GLib is not instrumented and locks with futexes, so all that
 * it hands from one thread to another would look like a race. This library is preloaded in front of it.
 * Each edge is tied to the lock or item concerned, so a real race still shows. */
#include <dlfcn.h>
#include <glib-object.h>

/* They are absent from a program with no sanitizer that a test starts. */
void __tsan_acquire (void *address) __attribute__ ((weak));
void __tsan_release (void *address) __attribute__ ((weak));
void AnnotateIgnoreWritesBegin (const char *file, int line) __attribute__ ((weak));
void AnnotateIgnoreWritesEnd (const char *file, int line) __attribute__ ((weak));

#define REAL(function)                                                                                       \
  ({                                                                                                         \
    static void *found;                                                                                      \
    if (found == NULL)                                                                                       \
      found = dlsym (RTLD_NEXT, #function);                                                                  \
    (__typeof__ (&(function))) found;                                                                        \
  })

static gpointer
acquire (gpointer address)
{
  if (__tsan_acquire != NULL && address != NULL)
    __tsan_acquire (address);
  return address;
}

static gpointer
release (gpointer address)
{
  if (__tsan_release != NULL && address != NULL)
    __tsan_release (address);
  return address;
}

/* Locks. */

void
g_mutex_lock (GMutex *mutex)
{
  REAL (g_mutex_lock) (mutex);
  acquire (mutex);
}

gboolean
g_mutex_trylock (GMutex *mutex)
{
  return REAL (g_mutex_trylock) (mutex) && acquire (mutex) != NULL;
}

void
g_mutex_unlock (GMutex *mutex)
{
  REAL (g_mutex_unlock) (release (mutex));
}

void
g_cond_wait (GCond *condition, GMutex *mutex)
{
  REAL (g_cond_wait) (condition, release (mutex));
  acquire (mutex);
}

gboolean
g_cond_wait_until (GCond *condition, GMutex *mutex, gint64 time)
{
  gboolean is_signalled = REAL (g_cond_wait_until) (condition, release (mutex), time);

  acquire (mutex);
  return is_signalled;
}

/* What is done once. The macros read the flag inline, where the sanitizer sees it. */

typedef struct {
  GOnce *once;
  GThreadFunc function;
  gpointer data;
} OnceCall;

static gpointer
call_once (gpointer data)
{
  const OnceCall *call = data;
  gpointer result = call->function (call->data);

  release ((gpointer) &call->once->status);
  return result;
}

gpointer
g_once_impl (GOnce *once, GThreadFunc function, gpointer data)
{
  gpointer result = REAL (g_once_impl) (once, call_once, &(OnceCall){ once, function, data });

  acquire ((gpointer) &once->status);
  return result;
}

#undef g_once_init_enter
#undef g_once_init_leave

gboolean
g_once_init_enter (volatile void *flag)
{
  gboolean is_first = REAL (g_once_init_enter) (flag);

  acquire ((gpointer) flag);
  return is_first;
}

void
g_once_init_leave (volatile void *flag, gsize result)
{
  REAL (g_once_init_leave) (release ((gpointer) flag), result);
}

/* The first error allocates a lock inside GLib, whose own calls to it cannot be wrapped. */
__attribute__ ((constructor)) static void
make_first_error (void)
{
  g_error_free (g_error_new_literal (G_FILE_ERROR, G_FILE_ERROR_FAILED, ""));
}

/* Items that change thread. */

typedef struct {
  gpointer function;
  gpointer data;
  GDestroyNotify destroy;
} Callback;

static void
run_pool_item (gpointer item, gpointer data)
{
  const Callback *callback = data;
  ((GFunc) callback->function) (acquire (item), callback->data);
}

/* For the link of a queue, which GLib frees on the other thread before any of this can run there. */
static void
ignore_writes (gboolean ignores)
{
  if (AnnotateIgnoreWritesBegin != NULL)
    (ignores ? AnnotateIgnoreWritesBegin : AnnotateIgnoreWritesEnd) (__FILE__, __LINE__);
}

/* The callback is never freed. */
GThreadPool *
g_thread_pool_new (GFunc function, gpointer data, gint threads, gboolean is_exclusive, GError **error)
{
  return REAL (g_thread_pool_new) (run_pool_item,
                                   g_memdup2 (&(Callback){ function, data }, sizeof (Callback)), threads,
                                   is_exclusive, error);
}

gboolean
g_thread_pool_push (GThreadPool *pool, gpointer item, GError **error)
{
  ignore_writes (TRUE);
  gboolean is_pushed = REAL (g_thread_pool_push) (pool, release (item), error);
  ignore_writes (FALSE);
  return is_pushed;
}

void
g_async_queue_push (GAsyncQueue *queue, gpointer item)
{
  ignore_writes (TRUE);
  REAL (g_async_queue_push) (queue, release (item));
  ignore_writes (FALSE);
}

gpointer
g_async_queue_timeout_pop (GAsyncQueue *queue, guint64 timeout)
{
  return acquire (REAL (g_async_queue_timeout_pop) (queue, timeout));
}

static void
keep_callback (gpointer callback)
{
  g_atomic_rc_box_acquire (callback);
}

static void
clear_callback (gpointer data)
{
  const Callback *callback = data;

  if (callback->destroy != NULL)
    callback->destroy (callback->data);
}

static void
drop_callback (gpointer callback)
{
  g_atomic_rc_box_release_full (callback, clear_callback);
}

/* A main loop calls this just before it dispatches. */
static void
get_callback (gpointer data, GSource *source, GSourceFunc *function, gpointer *function_data)
{
  const Callback *callback = data;

  acquire (source);
  *function = callback->function;
  *function_data = callback->data;
}

void
g_source_set_callback (GSource *source, GSourceFunc function, gpointer data, GDestroyNotify destroy)
{
  static GSourceCallbackFuncs functions = { keep_callback, drop_callback, get_callback };
  Callback callback = { function, data, destroy };

  g_source_set_callback_indirect (source, g_atomic_rc_box_dup (sizeof callback, &callback), &functions);
}

guint
g_source_attach (GSource *source, GMainContext *context)
{
  return REAL (g_source_attach) (release (source), context);
}

/* References. Whoever drops the last comes after all the others. */

static __thread GDestroyNotify box_clearer;

static void
clear_box (gpointer box)
{
  acquire (box);
  if (box_clearer != NULL)
    box_clearer (box);
}

void
g_atomic_rc_box_release_full (gpointer box, GDestroyNotify clear)
{
  box_clearer = clear;
  REAL (g_atomic_rc_box_release_full) (release (box), clear_box);
}

void
g_atomic_rc_box_release (gpointer box)
{
  g_atomic_rc_box_release_full (box, NULL);
}

gboolean
g_atomic_ref_count_dec (gatomicrefcount *count)
{
  return REAL (g_atomic_ref_count_dec) (release (count)) && acquire (count) != NULL;
}

/* These do not say which was the last, so each follows those before it. */

void
g_object_unref (gpointer object)
{
  REAL (g_object_unref) (acquire (release (object)));
}

void
g_bytes_unref (GBytes *bytes)
{
  REAL (g_bytes_unref) (acquire (release (bytes)));
}
