credit: "Schlichtkrull, Guo and Vlachos 2023, AVeriTeC"
licence: CC BY-NC 4.0
repository: MichSchli/AVeriTeC
commit: 7c62d1ec8df3fb560d6efe2b85fa191135636f81
files:
  - name: train.json
    path: data/train.json
    sha256: ae5eda7c42ddf1695ef185a7ba1bc716928f5adf57103e4f78aae5f9afe00f9c
  - name: dev.json
    path: data/dev.json
    sha256: 499793726b4a5406780928a3d9dedc48d6dd53de778f22437d129cacdb08e300
