credit: "Sarrouti et al. 2021, Evidence-based Fact-Checking of Health-related Claims, Findings of EMNLP"
licence: None stated
repository: sarrouti/HealthVer
commit: b20ac99ceed62f5264a319fa25a854df1668d85b
files:
  - name: healthver_dev.csv
    path: data/healthver_dev.csv
    sha256: 6f8ea31cbcf2ea5a2d3c82d65587d66e96de4f70e72642bbf7f61fec6ef8a93a
  - name: healthver_test.csv
    path: data/healthver_test.csv
    sha256: cf457d2dcddd7a736408082d0037527884f7ca3bda06729e1da5ec9e3b135819
