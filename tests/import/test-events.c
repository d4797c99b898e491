/* What each phase becomes. */
#include "traces.h"

#define T0 "thread Thread 0\n"

static void
test_arguments (void)
{
  assert_reads_as (
      "[{'ph':'i','name':'a','ts':0,'.line':7,'args':{'big':18446744073709551615,'least':-"
      "9223372036854775808,"
      "'huge':18446744073709551616,'r':-1.5e2,'t':true,'n':null,'s':'a\\tb','':-Infinity,"
      "'o':{'k':[1, {}]},'lax':[NaN,\n'\\q\\ud800',007,],'args':1}},"
      "{'ph':'X','name':'b','ts':1,'dur':1,'tdur':0.5,'args':'__stripped__'}]",
      T0 "  0.0 b 1000..2000 args='__stripped__' tdur=0.5\n"
         "  marker a at 0 big=18446744073709551615 least=-9223372036854775808 huge=18446744073709551616 "
         "r=-150 t=true n=null s='a\tb' =-inf o={'k':[1, {}]} lax=['NaN','\\\\q\xef\xbf\xbd','007'] args=1 "
         ".line=7\n"
         "! Events with an unknown escape, kept as written: 1, on line 1.\n"
         "! Events with invalid Unicode, replaced by U+FFFD: 1, on line 1.\n");
  assert_reads_as ("[{'ph':'B','name':'a\xff','ts':0,'args':{'x':1,'y':2}},{'ph':'E','ts':1,'args':{'x':3}}]",
                   T0 "  0.0 a\xef\xbf\xbd 0..1000 y=2 x=3\n! Events with invalid Unicode, replaced by "
                      "U+FFFD: 1, on line 1.\n");
}

static void
test_category_and_color (void)
{
  g_autoptr (ZoeCapture) capture =
      load_trace ("[{'ph':'X','name':'a','cat':'x,y','cname':'terrible','ts':0,'dur':1},"
                  "{'ph':'X','name':'a','cname':'mauve','ts':1,'dur':1}]");
  g_autoptr (GArray) zones = test_list_zones (capture, capture->tracks[0]);
  const ZoeSiteInfo *first = &capture->sites[test_zone (zones, 0)->site],
                    *second = &capture->sites[test_zone (zones, 1)->site];

  g_assert_cmpstr (capture->sites[first->category].name, ==, "x,y");
  g_assert_cmpuint (first->color, !=, 0);
  g_assert_cmpuint (first->name_id, ==, second->name_id);
  g_assert_cmpuint (second->category | second->color, ==, 0);
}

static void
test_threads (void)
{
  assert_reads_as (
      "[{'ph':'i','name':'a','ts':0,'tid':10},{'ph':'i','name':'b','ts':0,'tid':'word'},"
      "{'ph':'i','name':'c','ts':0,'tid':7},{'ph':'i','name':'d','ts':1,'tid':'7'},{'ph':'i','name':'e','ts':"
      "2,'tid':7.0},"
      "{'ph':'i','name':'f','ts':0,'tid':99},{'ph':'i','name':'g','ts':0,'pid':5},{'ph':'i','name':'h','ts':"
      "0,'s':'g'},"
      "{'ph':'M','name':'thread_sort_index','tid':99,'args':{'sort_index':'-1'}},"
      "{'ph':'M','name':'process_sort_index','pid':5,'ts':null,'args':{'sort_index':-1}},"
      "{'ph':'M','name':'thread_name','tid':10,'args':{'name':'old'}},"
      "{'ph':'M','name':'thread_name','tid':10,'args':{'name':'new'}},"
      "{'ph':'M','name':'thread_name','tid':10,'args':{'name':''}},"
      "{'ph':'M','name':'thread_name','tid':3,'args':{'name':'hidden'}},{'ph':'M','name':'bare'},"
      "{'ph':'M','name':'process_name','args':{'name':'app'}},{'ph':'M','name':'process_labels','args':{'"
      "labels':'CPU'}}]",
      T0 "  marker g at 0\nthread Thread 99\n  marker f at 0\n"
         "thread Thread 7\n  marker c at 0\n  marker d at 1000\n  marker e at 2000\n"
         "thread new\n  marker a at 0\nthread word\n  marker b at 0\nshared app (CPU)\n  marker h at 0\n");
}

static void
test_pairing (void)
{
  /* Side by side, as OpenUSD writes them. */
  assert_reads_as (
      "[{'ph':'B','name':'a','ts':0},{'ph':'E','ts':9},{'ph':'B','name':'b','ts':0},{'ph':'E','ts':9}]",
      T0 "  0.0 a 0..9000\n  0.1 b 0..9000\n");
  assert_reads_as ("[{'ph':'E','name':'a','ts':1},{'ph':'B','name':'a','ts':1}]", T0 "  0.0 a 1000..1000\n");
  assert_reads_as ("[{'ph':'B','name':'a','ts':0},\n{'ph':'E','name':'z','ts':1}]",
                   T0 "  0.0 a 0..1000\n! Ends that closed a slice of another name: 1, on line 2.\n");
  assert_reads_as (
      "[{'ph':'B','name':'a','ts':0},\n{'ph':'E','name':'z','ts':1},{'ph':'E','name':'a','ts':2}]",
      T0 "  0.0 a 0..2000\n! Ends skipped because they matched no open slice: 1, on line 2.\n");
}

static void
test_unfinished (void)
{
  assert_reads_as ("[{'ph':'X','name':'a','ts':0,'dur':5},\n{'ph':'B','name':'b','ts':1,'dur':1},\n{'ph':'X',"
                   "'name':'c','ts':6,'tdur':0},"
                   "{'ph':'X','name':'d','ts':7,'tdur':2}]",
                   T0 "  0.0 a 0..5000\n  0.1 b! 1000..5000\n  0.0 c! 6000..9000\n  0.1 d 7000..9000 tdur=2\n"
                      "! Slices with no end, kept as unfinished: 2, the first on line 2.\n"
                      "! Slices with no “dur”, given the length of their “tdur”: 1, on line 3.\n");
}

static void
test_skipped (void)
{
  assert_reads_as (
      "[{'ph':'v'},{'ph':'('},{'ph':'c'},{'ph':'?'},{'name':'a'},{'ph':'T','ts':0,'dur':1},\n"
      "{'ph':'i','ts':nan},{'ph':'i'},\n{'ph':'i','ts':1e17},{'ph':'X','ts':4e15,'dur':4e15},\n"
      "{'ph':'C','ts':0,'args':{'a':'b'}},{'ph':'s','ts':0},{'ph':'P','ts':0}]",
      "! Events skipped for a missing or unknown phase: 2, the first on line 1.\n"
      "! Memory dumps skipped: 1, on line 1.\n! Context events skipped: 1, on line 1.\n"
      "! Thread states skipped: 1, on line 1.\n"
      "! Events skipped because “ts” is missing or not a finite number: 2, the first on line 2.\n"
      "! Events skipped for a time past 146 years (the unit should be microseconds): 2, the first on line "
      "3.\n"
      "! Counter events skipped for having no number: 1, on line 4.\n"
      "! Flow events skipped for having no id: 1, on line 4.\n"
      "! Samples skipped because their stack is not in the file: 1, on line 4.\n");
}

static void
test_counters (void)
{
  assert_reads_as (
      "[{'ph':'C','name':'c','ts':2,'args':{'':'-3','late':1}},{'ph':'C','name':'c','ts':1,'args':{'':5}},"
      "{'ph':'C','name':'c','id':'0x1','ts':1,'args':{'value':'NaN'}}]",
      "shared Process 0\n  counter c = 5 at 1000\n  counter c = -3 at 2000\n  counter c[0x1] = nan at 1000\n"
      "  counter c.late = 1 at 2000\n");
}

static void
test_async (void)
{
  assert_reads_as ("[{'ph':'b','name':'a','id':7,'ts':0},{'ph':'b','name':'b','id':'7','ts':1},{'ph':'n','"
                   "name':'n','id':7,'ts':2},"
                   "{'ph':'e','name':'b','id':7,'ts':3},{'ph':'e','name':'a','id2':{'global':7},'ts':4,'pid':"
                   "2,'args':{'k':1}},"
                   "{'ph':'b','name':'a','id':'0x7','ts':1},{'ph':'e','name':'a','id':'0x7','ts':5},{'ph':'i'"
                   ",'name':'i','ts':0}]",
                   T0 "  marker i at 0\nasync a\n  0.0 a 0..4000 k=1 id=7 source=Thread 0\n"
                      "  0.1 b 1000..3000 id=7 source=Thread 0 target=Thread 0\n"
                      "  1.0 a 1000..5000 id=7 source=Thread 0 target=Thread 0\n"
                      "  marker n at 2000 id=7 source=Thread 0 target=Thread 0\n");
  assert_reads_as ("[{'ph':'b','name':'a','id':0,'ts':0,'pid':1},{'ph':'b','name':'a','id':0,'ts':1,'pid':2},"
                   "{'ph':'e','name':'a','id':0,'ts':2,'pid':1},{'ph':'e','name':'a','id':0,'ts':3,'pid':2}]",
                   "async a\n  0.0 a 0..2000 id=0\nasync a\n  0.0 a 1000..3000 id=0\n");
  assert_reads_as ("[{'ph':'b','name':'a','id2':{'local':'x'},'ts':0},{'ph':'e','name':'a','id2':{'local':'x'"
                   "},'ts':1,'pid':2},"
                   "{'ph':'e','name':'a','id2':{'local':'x'},'scope':'s','ts':2}]",
                   "async a\n  0.0 a! 0..2000\n! Ends skipped because they matched no open slice: 2, the "
                   "first on line 1.\n"
                   "! Slices with no end, kept as unfinished: 1, on line 1.\n");
  assert_reads_as (
      "[{'ph':'S','name':'a','id':'x','ts':0},{'ph':'p','name':'a','id':'x','ts':1,'args':{'step':'p'}},"
      "{'ph':'T','name':'a','id':'x','ts':2,'args':{'step':'t'}},{'ph':'F','name':'a','id':'x','ts':4}]",
      "async a\n  0.0 a 0..4000\n  0.1 p 0..1000 step='p'\n  0.1 t 2000..4000 step='t'\n");
}

static void
test_flows (void)
{
  assert_reads_as ("[{'ph':'f','name':'m','id':1,'ts':3,'tid':2},{'ph':'t','name':'m','id':1,'ts':1,'tid':1,'"
                   "args':{'k':2}},"
                   "{'ph':'s','name':'m','id':1,'ts':1},{'ph':'X','name':'next','ts':5,'dur':1,'tid':2},"
                   "{'ph':'f','bp':'e','name':'m','cat':'other','id':1,'ts':4}]",
                   T0 "thread Thread 1\nthread Thread 2\n  0.0 next 5000..6000\nshared Process 0\n"
                      "  flow m at 1000 (0) k=2 id=1 source=Thread 0 target=Thread 1\n"
                      "  flow m at 5000 (4000) k=2 id=1 source=Thread 1 target=Thread 2\n");
  assert_reads_as (
      "[{'ph':'X','name':'a','ts':0,'dur':1,'bind_id':1,'flow_out':true},"
      "{'ph':'X','name':'b','ts':1,'dur':1,'bind_id':1,'flow_in':true,'flow_out':false},"
      "{'ph':'X','name':'c','ts':2,'dur':1,'bind_id':1,'flow_in':true,'flow_out':true},"
      "{'ph':'X','name':'d','ts':3,'dur':1,'bind_id':1,'flow_in':true,'pid':1,'tid':1}]",
      T0 "  0.0 a 0..1000\n  0.0 b 1000..2000\n  0.0 c 2000..3000\nthread Thread 1\n  0.0 d 3000..4000\n"
         "shared Process 0\n  flow a at 1000 (1000) id=1 source=Thread 0 target=Thread 0\n"
         "  flow a at 2000 (2000) id=1 source=Thread 0 target=Thread 0\n"
         "shared Process 1\n  flow c at 3000 (1000) id=1 source=Thread 0 target=Thread 1\n");
}

static void
test_samples (void)
{
  const char *chart = "thread Thread 1 (samples)\n  0.0 main 1000..7000\n  0.1 work 3000..7000\n";

  assert_reads_as ("{'samples':[{'ts':5,'tid':1,'sf':'2'},{'ts':1,'tid':1,'sf':1},{'ts':'3','tid':1,'sf':2}],"
                   "'stackFrames':{'1':{'name':'main'},'2':{'name':'work','parent':1}}}",
                   chart);
  assert_reads_as (
      "{'stackFrames':{'1':{'name':'main'},'2':{'name':'work','parent':'1'}},'traceEvents':["
      "{'ph':'P','ts':1,'tid':1,'sf':1},{'ph':'P','ts':3,'tid':1,'sf':2},{'ph':'P','ts':5,'tid':1,'sf':2}]}",
      chart);
  assert_reads_as ("[{'ph':'P','name':'Profile','id':'0x1','tid':1,'ts':9,'args':{'data':{'startTime':0.5}}},"
                   "{'ph':'P','name':'ProfileChunk','id':'0x1','tid':2,'ts':9,'args':{'data':{'timeDeltas':["
                   "0.5,2],'cpuProfile':{"
                   "'nodes':[{'id':1,'callFrame':{'functionName':'main'}},{'id':2,'parent':1,'callFrame':{'"
                   "functionName':'work'}}],"
                   "'samples':[1,2]}}}},{'ph':'P','name':'ProfileChunk','id':'0x1','tid':2,'ts':9},"
                   "{'ph':'P','name':'ProfileChunk','id':'0x1','ts':9,'args':{'data':{'timeDeltas':[2],'"
                   "cpuProfile':{'samples':[2]}}}}]",
                   chart);
  assert_reads_as (
      "{'samples':[{'ts':1,'sf':1,'weight':'10'},{'ts':2,'sf':2,'weight':2.5},{'ts':3,'sf':2}],"
      "'stackFrames':{'1':{'name':'main'},'2':{'name':'work','parent':1}}}",
      "thread Thread 0 (samples)\n  0.0 main 1000..4000 weight=13.5\n  0.1 work 2000..4000 weight=3.5\n");
  assert_reads_as (
      "{'samples':[{'ts':1,'sf':1}],'stackFrames':{'1':{'name':'a','parent':2},'2':{'name':'b','parent':1}}}",
      "thread Thread 0 (samples)\n  0.0 b 1000..1000\n  0.1 a 1000..1000\n"
      "! Stack frames made roots, for being their own ancestors or too deep: 1.\n");
}

static void
test_minor_process (void)
{
  g_autoptr (GString) text = g_string_new ("[{'ph':'X','pid':-1,'ts':0,'dur':1},");

  for (int i = 0; i < 200; i++)
    g_string_append_printf (text, "{'ph':'X','pid':7,'ts':%d,'dur':1},", i);

  g_autoptr (ZoeCapture) capture = load_trace (text->str);
  g_assert_cmpstr (capture->processes[capture->tracks[0]->process].name, ==, "Process 7");
  g_assert_cmpstr (capture->processes[1].name, ==, "Process -1");
}

/* The kernel runs during the second step, and belongs to the first. */
static void
test_steps (void)
{
  g_autoptr (ZoeCapture) capture = load_trace (
      "[{'ph':'X','cat':'kernel','name':'k','pid':0,'tid':7,'ts':12,'dur':3,'args':{'stream':7,'correlation':"
      "4}},"
      "{'ph':'X','cat':'gpu_user_annotation','name':'ProfilerStep#8','pid':0,'tid':7,'ts':11,'dur':5},"
      "{'ph':'X','cat':'cuda_runtime','name':'launch','pid':9,'tid':9,'ts':2,'dur':1,'args':{'correlation':4}"
      "},"
      "{'ph':'X','name':'ProfilerStep#8','pid':9,'tid':9,'ts':0,'dur':10},{'ph':'X','name':'ProfilerStep#9','"
      "pid':9,'tid':9,'ts':10,'dur':10}]");
  g_autofree char *text = describe_trace (capture);

  g_assert_cmpstr (
      text, ==,
      "thread Thread 9\n  0.0 ProfilerStep 0..10000 step=8\n  0.1 launch 2000..3000 correlation=4\n"
      "  0.0 ProfilerStep 10000..20000 step=9\n"
      "queue Stream 7\n  0.0 k 12000..15000 stream=7 correlation=4 source=Thread 9\n"
      "queue Stream 7 (annotations)\n  0.0 ProfilerStep 11000..16000 step=8\nframe 8 0..10000\nframe 9 "
      "10000..20000\n");
  g_assert_cmpint (zoe_capture_get_gpu_time (capture, 0), ==, 3000);
  g_assert_cmpint (zoe_capture_get_gpu_time (capture, 1), ==, 0);
}

/* What was added to an export afterwards is skipped with a notice, or kept where it fits. */
static void
test_edited_export (void)
{
  assert_reads_as (
      "{'zoetrope':{'version':1,'origin_ns':'5'},'traceEvents':[{'ph':'M','pid':1,'name':'process_name','"
      "args':{'name':'p'}},"
      "{'ph':'M','pid':1,'tid':2,'name':'thread_name','args':{'name':'Main','kind':'cpu'}},"
      "{'ph':'X','pid':1,'tid':2,'name':'a','ts':1,'dur':1},{'ph':'X','pid':1,'tid':2,'name':'b','ts':2,'dur'"
      ":0,'zd':1},\n"
      "{'ph':'X','pid':1,'tid':2,'name':'c','ts':0,'dur':3},\n{'ph':'X','pid':1,'tid':3,'name':'d','ts':0,'"
      "dur':1}]}",
      "thread Main\n  0.0 a 1005..2005\n  0.1 b 2005..2005\n  1.0 c 5..3005\n"
      "! Slices that overlap another without nesting, kept on extra lanes: 1, on line 2.\n"
      "! Events skipped because they do not fit the Zoetrope export that they are in (remove its “zoetrope” "
      "member to read them): 1, on line 3.\n");
}

/* As a tool that holds every number as a double, or that sorts keys, would save it. */
static void
test_rewritten_export (void)
{
  assert_reads_as (
      "{'zoetrope':{'version':1.0,'origin_ns':'5'},'traceEvents':[\n"
      "{'ph':'M','pid':1.0,'name':'process_name','args':{'name':'p'}},\n"
      "{'ph':'M','pid':1.0,'tid':2.0,'name':'thread_name','args':{'name':'Main','kind':'cpu'}},\n"
      "{'ph':'X','pid':1.0,'tid':2.0,'name':'a','ts':1.0,'dur':1.0,'zx':[0.0,'k',30.0]}]}",
      "thread Main\n  0.0 a 1005..2005 k=30\n");
  assert_reads_as ("{'traceEvents':[],'zoetrope':{'version':1}}",
                   "! Its “zoetrope” member is not the first, or is of another version, so it was read as "
                   "any other trace, with no frames, on line 1.\n");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/events/arguments", test_arguments);
  g_test_add_func ("/events/category-and-color", test_category_and_color);
  g_test_add_func ("/events/threads", test_threads);
  g_test_add_func ("/events/pairing", test_pairing);
  g_test_add_func ("/events/unfinished", test_unfinished);
  g_test_add_func ("/events/skipped", test_skipped);
  g_test_add_func ("/events/counters", test_counters);
  g_test_add_func ("/events/async", test_async);
  g_test_add_func ("/events/flows", test_flows);
  g_test_add_func ("/events/samples", test_samples);
  g_test_add_func ("/events/minor-process", test_minor_process);
  g_test_add_func ("/events/steps", test_steps);
  g_test_add_func ("/events/edited-export", test_edited_export);
  g_test_add_func ("/events/rewritten-export", test_rewritten_export);
  return g_test_run ();
}
