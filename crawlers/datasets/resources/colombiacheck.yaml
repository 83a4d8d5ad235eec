credit: "Colombiacheck's fact-checks, in a third party's copy"
licence: None stated
repository: statistical-engineering/iest-sem-reto-desinformacion-colegios
commit: 0f18ff074ad1ce69f586924162b0c5b906f4f20d
files:
  - name: colombiacheck_verificado.csv
    path: 4_Codigo_y_datos/datos_originales/colombiacheck/colombiacheck_verificado.csv
    sha256: ca46ecd4fd1e20c092a11dcae2277adbc5693fae1ace5e44453d430baa030ed2
