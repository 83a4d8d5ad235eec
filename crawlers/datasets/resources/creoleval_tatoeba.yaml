credit: "Lent et al. 2024, CreoleVal, TACL, arXiv:2310.19567"
licence: CC BY 2.0
repository: hclent/CreoleVal
commit: 1ac3c248a6e9a8224f94e66e65c67ca5a68a495e
files:
  - name: gcf-eng.tsv
    path: nlu/tatoeba_task/data/gcf-eng.tsv
    sha256: e1f753856bd8f2c8100c982c189488493fd4d5235b96a74b5dff79e5a863c3bd
  - name: gcf-fra.tsv
    path: nlu/tatoeba_task/data/gcf-fra.tsv
    sha256: 8493020593de94c98fe692e82ca59d912f8294bee8193b92e24e820fd2d7a0e1
  - name: hat-eng_sample1.tsv
    path: nlu/tatoeba_task/data/hat-eng_sample1.tsv
    sha256: fc45fe5626057dda8b9f70c49b58cdd4734429055bbd945c7505cff63be1ccc0
  - name: hat-eng_sample2.tsv
    path: nlu/tatoeba_task/data/hat-eng_sample2.tsv
    sha256: 454f69753b7acf30b734533614a2a0b388816784da252fffff49e47f5d8f791c
  - name: hat-eng_sample3.tsv
    path: nlu/tatoeba_task/data/hat-eng_sample3.tsv
    sha256: 5251f342023f1f3e1efeb1e0e33f118dcb7b17679c7d8fe22f4556d5886e2e04
  - name: jam-eng.tsv
    path: nlu/tatoeba_task/data/jam-eng.tsv
    sha256: 70eaedfec8d122227fd09242c4fd1fb537ad5cd4fedd9e2f9737017e1b74660b
  - name: pap-eng_sample1.tsv
    path: nlu/tatoeba_task/data/pap-eng_sample1.tsv
    sha256: 7bf5dab04f004579566bf7e6ff900a22e36e8c86162722ea3f3618ba7e8f4313
  - name: pap-eng_sample2.tsv
    path: nlu/tatoeba_task/data/pap-eng_sample2.tsv
    sha256: 32b44e42e34136b20bec4c294ffa4c41b3fddfdd0d495f42584a070c41871966
  - name: pap-eng_sample3.tsv
    path: nlu/tatoeba_task/data/pap-eng_sample3.tsv
    sha256: 150de693efa4803be6e7e852d5c4541b53431c415ffb41ce64a0b1ebbda6859e
