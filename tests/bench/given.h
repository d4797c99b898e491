/* Workloads with given times, which make a large capture faster than living through it would. */
#pragma once

/* Irregular zones on four threads: with names at random, and with some thousands of paths. */
void give_irregular (long zones);
void give_paths (long zones);

/* Awkward shapes, in which what is awkward grows with the zones. A million zones have 100,000 names, are
 * 100,000 deep, are on 1,000 threads, have three arguments and a counter each, or are a frame each. */
void give_names (long zones);
void give_deep (long zones);
void give_threads (long zones);
void give_details (long zones);
void give_frames (long zones);

/* In equal parts: async spans, flows, messages, waits for a lock, and the spans of 10,000 nodes in a million.
 */
void give_events (long zones);
