credit: >-
  Jiang and de Marneffe 2021, TACL, who prepared UDS-IH2 (Rudinger, White and Van Durme 2018), UW (Lee et al. 2015) and
  MEANTIME (Minard et al. 2016)
licence: None stated for the data; the repository is MIT
repository: njjiang/factuality_bert
commit: 03c67193240a24806c9065acd757196681d941fe
files:
  - name: MEANTIME/dev.jsonl
    path: glue_data/MEANTIME/dev.jsonl
    sha256: a610843aa9695537e2d0b8cf765a4f1133a88a822e240e674c540df0f79953fd
  - name: MEANTIME/test.jsonl
    path: glue_data/MEANTIME/test.jsonl
    sha256: f7eeaafdaffff96931f31ecd1e151885bd8a17c10da0c518bb2fd1a05f2d1b1c
  - name: MEANTIME/train.jsonl
    path: glue_data/MEANTIME/train.jsonl
    sha256: 45ab1df5baab14f2cbe3a4ac2df55354a1d8a5cb05d1fcd3fdd042db6093fb04
  - name: UDS_IH2/dev.jsonl
    path: glue_data/UDS_IH2/dev.jsonl
    sha256: d0b71da7c5746bbb95d5fcc6b3b12d4d0ad6dd6f1b94d735ef324a8f92ec7ea7
  - name: UDS_IH2/test.jsonl
    path: glue_data/UDS_IH2/test.jsonl
    sha256: 0ca04480d6a8ee9995c16df81293455f7576a90f173f393eb05db5c4259bcfb5
  - name: UDS_IH2/train.jsonl
    path: glue_data/UDS_IH2/train.jsonl
    sha256: 2dd54c57c899ba721964dbc6643228be25d68faf13f14414c59cc120d00bfa7d
  - name: UW/dev.jsonl
    path: glue_data/UW/dev.jsonl
    sha256: 0d868627f109ee1d02a7344c83dab8c80c31b8f5274a9537f8d5981c41d7521d
  - name: UW/test.jsonl
    path: glue_data/UW/test.jsonl
    sha256: 187e84894b9608ec956fe38e5a1906173ab02bc414fe90b9f5951b1455208e1c
  - name: UW/train.jsonl
    path: glue_data/UW/train.jsonl
    sha256: b4fa20bb740675e3b72e2a2d72ce148b6afd27478e6474529ce3fb4ee05c328a
