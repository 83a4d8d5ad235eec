credit: "Schuster et al. 2019, Towards Debiasing Fact Verification Models"
licence: CC BY-SA 3.0
repository: TalSchuster/FeverSymmetric
commit: fa25d17e73ea0694edc78133ec654b9f32f6db73
files:
  - name: fever_symmetric_dev.jsonl
    path: symmetric_v0.2/fever_symmetric_dev.jsonl
    sha256: 1d43d016da9264de2139cd10edd459ffbeac84f1fd85d60b70ab6ef63d283f81
  - name: fever_symmetric_test.jsonl
    path: symmetric_v0.2/fever_symmetric_test.jsonl
    sha256: b2ff560615bd3337c858bc5b09256d04f39aaa034aaae2351bb2d6345c110f83
