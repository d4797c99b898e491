/* Graphs as the collector records them. */
#include "support.h"

#include "report/nodes.h"

TEST_SCENARIO (rig)
{
  ZoeGraphLog *rig = zoe_graph_new ("Rig"), *hand = zoe_graph_new_invoked (rig, 7, "Arm", "Hand");

  for (int run = 0; run < 2; run++) {
    ZOE_GRAPH_SPAN (rig, 7, "Arm", ZOE_PHASE_EVALUATE);
    ZOE_ZONE ("Plain");
    {
      ZOE_GRAPH_SPAN (hand, G_MAXUINT64, NULL, ZOE_PHASE_PREPARE);
      zoe_graph_count (hand, G_MAXUINT64, NULL, ZOE_ELEMENTS_COPIED, 5);
    }
    zoe_graph_count (rig, 7, "Arm", ZOE_ELEMENTS_COPIED, 1);
    zoe_graph_speculated (rig, 7, "Arm", 3);
    if (run == 0)
      zoe_graph_computed (rig, 7, "Arm");
  }
  zoe_graph_free (hand);
  zoe_graph_free (rig);
}

static void
test_rolls_up (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("rig", NULL);
  g_autoptr (ZoeNodes) nodes = zoe_nodes_new (capture, NULL, NULL, NULL);
  g_autofree char *text = zoe_nodes_print (nodes, ZOE_REPORT_TEXT),
                  *json = zoe_nodes_print (nodes, ZOE_REPORT_JSON);

  g_assert_cmpuint (nodes->n_rows, ==, 4);
  const ZoeNodesRow *arm = &nodes->rows[1], *finger = &nodes->rows[3];
  const ZoeNodePhase *evaluate = &g_array_index (arm->phases, ZoeNodePhase, 0);
  g_assert_cmpuint (evaluate->calls, ==, 2);
  g_assert_cmpint (evaluate->total, ==, arm->inclusive);
  g_assert_cmpint (evaluate->self, ==,
                   evaluate->total - g_array_index (finger->phases, ZoeNodePhase, 0).total);
  g_assert_cmpint (g_array_index (arm->quantities, ZoeNodeQuantity, 0).sum, ==, 2);
  test_assert_contains (text, "Arm #7; computed in 1 of 2 runs; elements copied: 12, ");
  test_assert_contains (text, "; speculated: #3\n");
  test_assert_contains (json, "\"18446744073709551615\"");
}

static void
note_event (const ZoeGraphEvent *event, gpointer text)
{
  g_string_append_printf (text, "%c%c%" G_GUINT64_FORMAT " ", event->graph_name[0], "scqo"[event->kind],
                          event -> invoker);
}

static void
test_visitor (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("rig", NULL);
  g_autoptr (GString) text = g_string_new (NULL);

  g_assert_true (zoe_graph_visit (capture, NULL, "Other", note_event, text, NULL, NULL));
  g_assert_true (zoe_graph_visit (capture, NULL, "Rig", note_event, text, NULL, NULL));
  g_assert_true (g_str_has_prefix (text->str, "Rs0 Rq0 Ro0 "));
  g_assert_true (g_str_has_suffix (text->str, "Ro0 Hs7 Hq7 Hs7 Hq7 "));
  g_assert_cmpuint (text->len, ==, 11 * strlen ("Rs0 "));
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/graphs/rolls-up", test_rolls_up);
  g_test_add_func ("/graphs/visitor", test_visitor);
  return g_test_run ();
}
