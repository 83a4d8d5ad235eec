credit: "Derczynski, Bontcheva, Liakata, Procter, Wong Sak Hoi and Zubiaga 2017, SemEval-2017 Task 8: RumourEval"
licence: None stated; a participant's copy
repository: autoreleasefool/rumoureval
commit: 042e2a01142391c32f6c3c67f51316ec3fac39e0
# Each tweet is a separate file, read from the commit's tarball by `read_tarball_files`.
files:
  - name: train-annotations/subtaskA.json
    path: data/train-annotations/subtaskA.json
    sha256: ed05076bbe89798d39a954e7a9c6049d0716955929347e0cd4c8f90278d9ea44
  - name: dev-annotations/subtaskA.json
    path: data/dev-annotations/subtaskA.json
    sha256: efbc8832b2bc6c576a01a35d6eea88fe10762e973674614f2e60fe378b894370
  - name: test-annotations/subtaskA.json
    path: data/test-annotations/subtaskA.json
    sha256: a336f092ce2f8cad889f87326c992d2d003ba511f05ac3bd073097bce11facf5
