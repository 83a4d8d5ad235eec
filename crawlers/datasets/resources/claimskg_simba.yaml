credit: "ClaimsKG (GESIS), in the export of the SimBa claim retrieval method; the rulings are PolitiFact's and AFP's"
licence: None stated for the publishers' text; the repository is Apache 2.0
repository: BDA-KTS/detection-of-verified-claims
commit: ec40142bb9a674059a0910ddb9e8aa1f4f12bd26
files:
  - name: corpus.tsv
    path: data/claimsKG/corpus.tsv
    sha256: 17e80028d7ce78cf74b6371356d57fd8ec5a16b113ca234d29c78db28b21604f
