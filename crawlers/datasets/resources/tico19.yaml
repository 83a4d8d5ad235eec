credit: "Anastasopoulos et al. 2020, TICO-19: the Translation Initiative for COvid-19, arXiv:2007.01788"
licence: CC0 1.0
repository: tico-19/tico-19.github.io
commit: d97615f9cffa28ec7de571e00fbd513e5a1c7fc7
files:
  - name: all.en-es-LA.tmx.zip
    path: data/TM/all.en-es-LA.tmx.zip
    sha256: f99ead6835c6e039424c3a425fc5bda56e89d1b901b0aeb461c40455ac5fa185
  - name: all.en-fr.tmx.zip
    path: data/TM/all.en-fr.tmx.zip
    sha256: 6163c12be9aca3fd11a2d86f762f61d7f5f0608b22afb60bab6e5415d9c455e2
  - name: f_en-ht_HT.csv
    path: data/terminologies/f_en-ht_HT.csv
    sha256: f6e7e6c9ff1f0353725a989f76dde30ddbcaef294a3d059877177b2638547f4d
  - name: g_en_ht.csv
    path: data/terminologies/g_en_ht.csv
    sha256: 76016a59dcfe084f0ba74979cf0dc69cea270b28d44ce2e1d83713ad0554db95
