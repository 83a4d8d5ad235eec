credit: "The MIT-Haiti Initiative, in Lent et al. 2024, CreoleVal, TACL, arXiv:2310.19567"
licence: "CC 4.0, variant not stated"
repository: hclent/CreoleVal
commit: 1ac3c248a6e9a8224f94e66e65c67ca5a68a495e
files:
  - name: ht-en.src
    path: nlg/mit_haiti/data/ht-en.src
    sha256: cb3298d75dfcab95b52e78fc30d32a35755042e7b0da65f2df4358868d3bd980
  - name: ht-en.trg
    path: nlg/mit_haiti/data/ht-en.trg
    sha256: e030ccee65d416f1d0e3c42b1a7cc7d63f46ea5c8f5365c66936d79856d8815d
  - name: ht-fr.src
    path: nlg/mit_haiti/data/ht-fr.src
    sha256: 469806091e5e6e4b703e6e570770b33bb268a9a54e9e3d10e01985c974276944
  - name: ht-fr.trg
    path: nlg/mit_haiti/data/ht-fr.trg
    sha256: 1edcc7a3a92cccaaa93cfa22101653eba5c58b42eb27a7844ec247f3a4374fc8
