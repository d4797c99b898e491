# Headers only: Tracy's macros on our collector, and ours on Tracy's client.
