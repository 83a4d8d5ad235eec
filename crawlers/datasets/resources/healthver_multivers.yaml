credit: "Sarrouti et al. 2021, HealthVer, as arranged by abstract for MultiVerS by Wadden et al."
licence: None stated
repository: suzhentxt/healthver_mcqa
commit: 9a042ef320ca794b7bdf756e25f7dd3972c7f6ce
files:
  - name: claims_train.jsonl
    path: healthver/claims_train.jsonl
    sha256: 30dae131d1727a5865d0eb1b17f06595e40405c118c1cd0a6eef10ebd516ad32
  - name: corpus.jsonl
    path: healthver/corpus.jsonl
    sha256: 1d64b6423501f2255c78080b78f7ed3756621f7224a7f03ecccc1e1876cb8440
