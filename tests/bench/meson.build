bench_workload = executable('zoetrope-bench-workload', 'workload.c', dependencies: [zoetrope_dep, threads, libm])

executable('zoetrope-bench',
  'bench.c',
  'bench-process.c',
  'bench-repaint.c',
  c_args: ['-DWORKLOAD="@0@"'.format(bench_workload.full_path()), '-DCLI="@0@"'.format(zoetrope_cli.full_path())],
  dependencies: [core_dep, render_dep],
  link_depends: [bench_workload, zoetrope_cli],
)
