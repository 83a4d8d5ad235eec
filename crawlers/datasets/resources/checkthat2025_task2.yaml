credit: "CLEF-2025 CheckThat! task 2, claim normalisation; Sundriyal et al. 2023, From Chaos to Clarity"
licence: None stated; a participant's copy
repository: TanaseVictorFlavian/CLEF2025-CheckThat
commit: 49bcba8535de2c00877f8ad8bda1299cffd7ee22
files:
  - name: dev-eng.csv
    path: task2/data/dev/dev-eng.csv
    sha256: 63c0f28e09cd7bc3fa1c4ff6afe647ed556e4f555563d58e6ab1eded3c64c3a5
  - name: dev-spa.csv
    path: task2/data/dev/dev-spa.csv
    sha256: 2be097cdb6aac6a4852a3ec1e912472a390dd6efb4b731f34a46c069d5c83f9a
  - name: dev-por.csv
    path: task2/data/dev/dev-por.csv
    sha256: c04dafb693047bb97266a4a284e822fe789157e7e5fe6da8a9409e06002182d6
  - name: train-fra.csv
    path: task2/data/train/train-fra.csv
    sha256: 458dffe08aac13a2ec1cac06624b81bc4598e06c0ad36c0c268a1a65a2002001
  - name: train-por.csv
    path: task2/data/train/train-por.csv
    sha256: b5c5648d4b891c00e56b05e503713246dabc36a2712a65d01f480c32259c81bb
