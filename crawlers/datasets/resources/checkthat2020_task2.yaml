credit: "Shaar et al. 2020, Overview of CheckThat! 2020 English, task 2: verified claim retrieval"
licence: Free for general research use
repository: sshaar/clef2020-factchecking-task2
commit: e993f1fe34e5ecd8808ede19a4ea396013d0803d
files:
  - name: v3.zip
    path: data/v3.zip
    sha256: 2811b0efc93b3440155d1a67dc5e147e210784c4225a48d5f76cb5736d9c3baa
  - name: test-input.zip
    path: test-input/test-input.zip
    sha256: b0713bf2bc56205597fc6e0d4284bcd8ae11688aab546e1326fcef16c147c59d
