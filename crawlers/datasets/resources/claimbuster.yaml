credit: "Arslan, Hassan, Li and Tremayne 2020, the ClaimBuster data set, ICWSM"
licence: None stated
repository: matsbratvold/Checkworthiness-Detection-with-Open-Source-LLMs
commit: 66964b538b06fe1728b0d48897a635727f6bbc57
files:
  - name: crowdsourced.csv
    path: data/ClaimBuster/datasets/crowdsourced.csv
    sha256: 11026f911d96476daed6c9a83ba0fbf3555598c04ef9b7fa567eeadee8693843
  - name: groundtruth.csv
    path: data/ClaimBuster/datasets/groundtruth.csv
    sha256: 64890c51e1092fec0d361ca770b3efccc0c889dd569b46b35922d94c44fa99ea
