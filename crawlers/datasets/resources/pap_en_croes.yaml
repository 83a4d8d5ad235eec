credit: "Kris Croes 2020, nmtpapiamento2020"
licence: None stated for the text
repository: kriscroes/nmtpapiamento2020
commit: 30765e9ab231ff3d8e224b3f61b0f729404e6ada
files:
  - name: pap_en.tsv
    path: scripts/pap_en.tsv
    sha256: ec2bb4118c22bf88355fa1d18136afa6b6e92bebed37ac073d9cf96065dfd405
