# Stop words. `like` includes spaCy's lists; `words` are model-written. Case and accents are ignored, and words of one
# or two letters are always dropped. Every list includes English, because every language here borrows from it.
en:
  like: [en]
  words: >-
    says said saying shows showing claim claims claimed amp don doesn didn isn aren wasn weren won hasn haven couldn
    wouldn shouldn
es: {like: [es], words: muestra muestran}
fr: {like: [fr], words: montre montrent}
nl: {like: [nl], words: zegt}
pt: {like: [pt]}
ht:
  like: [ht]
  words: anpil anyen ava avèk byenke jan kap kapab kèk kòm kont lakay lòt menm paka pap pral plis pwal sila sòti tap yap
gcf:
  like: [ht, fr]
  words: adan anba anlè asi bay davwa èvè épi kon ladan moin ola osi pas pyès tala toujou tout yonn zòt
pap:
  like: []
  words: >-
    abo aki akinan algun ami ainda ante anto asina asta awor aworaki boso bou cada como con contra cual den despues
    desde dor durante entre esaki esey esei esnan esun for hasi haci hopi kada komo kon kontra kual mas meskos mescos
    mester nan nos otro pasobra pero por promé riba segun serka cerca sin solamente tabata tabatin tambe tin tur unda
    wordo wòrdu
jam:
  like: []
  words: >-
    ada agen ago anda bika bikaaz bout cyaan dan dat deh dehn dem den dis dung evri fah fram gwaan haffi hafi ina inna
    jos kyaahn kyan mek neva nof nuff nuh ongl ould outa pan pon sed seh suh som unu unnu waahn waan weh wen wid wuda
    yah yuh
