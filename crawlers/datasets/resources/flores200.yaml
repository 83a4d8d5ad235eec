credit: "NLLB Team 2022, No Language Left Behind: Scaling Human-Centered Machine Translation, arXiv:2207.04672"
licence: CC BY-SA 4.0
repository: AleksandarPetrov/tokenization-fairness
commit: 365c3f85bdb302fdcf6d389f5f1651e4ef041741
files:
  - name: eng_Latn.dev
    path: flores200_dataset/dev/eng_Latn.dev
    sha256: 51a25f527fd81f428b6933d85a2f5e5544af92aa82042c7fbf0c4120327fba0a
  - name: fra_Latn.dev
    path: flores200_dataset/dev/fra_Latn.dev
    sha256: 7c1e1043b9d8cc6cb6fd4388ce068060f36518fd3597357a381cfdbe8ce5ab00
  - name: hat_Latn.dev
    path: flores200_dataset/dev/hat_Latn.dev
    sha256: 9f95d5c705a77348f824fe9613bc297b0817159842bd5b72dedab5a0ab513f50
  - name: nld_Latn.dev
    path: flores200_dataset/dev/nld_Latn.dev
    sha256: c1ba086285d30ea498dc01c1585b2dff336c9ddde07638863524858c379c485c
  - name: pap_Latn.dev
    path: flores200_dataset/dev/pap_Latn.dev
    sha256: 8c9693915d8a3f3504f1e58fe1bf79609b963aa71a7c2c2f8a2e2f6faf7c54ff
  - name: spa_Latn.dev
    path: flores200_dataset/dev/spa_Latn.dev
    sha256: 9a99ddc459542da2d980b21cc049e799172545938cb02a5e7c92ebd8234b2121
  - name: eng_Latn.devtest
    path: flores200_dataset/devtest/eng_Latn.devtest
    sha256: 612e9fbe87997617c0fa8fa8929654a4f49b728d96738112c2b86ef6a1d78d88
  - name: fra_Latn.devtest
    path: flores200_dataset/devtest/fra_Latn.devtest
    sha256: 82f5b000db419ef9254eea7857cce82943b361090942f17ed696e3dce2944f42
  - name: hat_Latn.devtest
    path: flores200_dataset/devtest/hat_Latn.devtest
    sha256: e2af5ce65524ee3820820a2e7f9b4c76f56c49c089b4f50de173ec62fa4fc103
  - name: nld_Latn.devtest
    path: flores200_dataset/devtest/nld_Latn.devtest
    sha256: 2b22cf9a1c2c6c80b8bf733e6da93c7017297d7557b67f7799613b150bb5c07f
  - name: pap_Latn.devtest
    path: flores200_dataset/devtest/pap_Latn.devtest
    sha256: 1b1a4bc83d88aa77f843d39cdf86bb94fd406586b21a36a221e02c22b2a9f5a8
  - name: spa_Latn.devtest
    path: flores200_dataset/devtest/spa_Latn.devtest
    sha256: 40fcb836b49b0a461a14c00b8bce1f03113f8d2668132af424e74b2421d18ce9
