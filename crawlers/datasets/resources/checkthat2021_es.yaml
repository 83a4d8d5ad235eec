credit: "Newtral, for CLEF-2021 CheckThat! task 1A, Spanish"
licence: None stated
repository: Newtral-Tech/clef2021-checkthat
commit: 7c34a77bcb5d870c3ae4db5888d0b36cd74e7669
files:
  - name: dataset_dev.csv
    path: data/csv_no_linebreak/dataset_dev.csv
    sha256: 8fb2e2674aaafb1954eb04aade50199ba5bd8bf9716fdfbec7207cf1a99ce7e2
  - name: dataset_train.csv
    path: data/csv_no_linebreak/dataset_train.csv
    sha256: 56440890be42ad5fb187531b703a737d3e2ef15a6a2b72027b6fd9d5760aee29
