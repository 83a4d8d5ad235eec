# Model-written fiction. The outlet, its stories and its verdicts are invented.
name: lanbi-granmaten
title: Lanbi Granmaten
host: lanbi-granmaten.example
kind: outlet
language: ht
territories: [HT]
feed: atom
paragraphs:
  - >-
    Depi kèk jou, moun ap pale sou sijè sa a nan radyo, nan mache ak nan katye yo. Lektè ki soti nan plizyè depatman ekri redaksyon an semèn sa a pou
    mande sa li ka vle di pou fanmi yo.
  - >-
    Moun ki te pale ak jounalis nou an bay divès opinyon. Gen ladan yo ki di y ap suiv dosye a depi nan kòmansman, gen lòt ki fèk tande pale de li nan
    bouch yon fanmi, yon kòlèg oswa yon vwazen.
  - >-
    Asosyasyon katye yo konn diskite sou kalite sijè sa yo nan reyinyon yo fè chak mwa, kote tout moun ka patisipe. Yo anonse dat yo yon semèn davans
    nan lekòl, nan legliz ak nan lòt kote moun konn rasanble.
  - >-
    Ayisyen k ap viv lòt bò dlo enterese nan sijè a tou, paske anpil ladan yo suiv nouvèl lakay gras ak fanmi ak zanmi. Plizyè voye kòmantè, epi n ap
    pibliye kèk nan lèt sa yo nan fen semèn nan.
  - >-
    Redaksyon an ap kontinye suiv dosye a, epi l ap mete paj sa a ajou lè gen plis detay. Lektè ki gen yon bagay pou ajoute ka ekri nou pou di nan ki
    komin yo rete ak ki lè nou ka rele yo.
stories:
  - {headline: "Plantè kafe nan Tyòt ap tann yon pi bèl rekòt ane sa a"}
  - {headline: "Mache Jakmèl la louvri ankò apre twa semèn reparasyon"}
  - {headline: "Se pa vre ke te fèy papay geri kolera nan yon sèl jou", refutes: "Te fèy papay geri kolera nan yon sèl jou"}
  - {headline: "Ministè sante a lanse yon kanpay vaksinasyon pou timoun nan Okay"}
  - {headline: "Yon koperativ pechè nan Jeremi resevwa yon chanm frèt tou nèf"}
  - {headline: "Elèv Okap yo genyen premye pri nan konkou nasyonal matematik la"}
  - {headline: "Se pa vre ke tout moun nan Gonayiv ap resevwa yon motosiklèt gratis", refutes: "Tout moun nan Gonayiv ap resevwa yon motosiklèt gratis"}
  - {headline: "Volontè yo plante senk mil pye bwa sou mòn Kenskòf yo"}
  - {headline: "Kiltivatè Latibonit yo netwaye kanal yo anvan sezon diri a"}
  - {headline: "Se pa vre ke dlo sikre geri lafyèv tifoyid", refutes: "Dlo sikre geri lafyèv tifoyid"}
  - {headline: "Sant sante Ench lan mete panno solè sou do kay li"}
  - {headline: "Gwo lapli fè travay sou wout Pòdepè a pran reta"}
  - {headline: "Se pa vre ke lanmè a pral kouvri tout vil Jakmèl samdi swa", refutes: "Lanmè a pral kouvri tout vil Jakmèl samdi swa"}
  - {headline: "Bibliyotèk Senmak la ofri kou enfòmatik gratis pou jèn yo"}
  - {headline: "Pri mango bese nan mache Gwomòn yo semèn sa a"}
  - {headline: "Poukisa lekòl nou yo merite plis liv an kreyòl", section: opinion, unlabelled: true}
  - {headline: "Yon nouvo sistèm dlo potab ap sèvi sis katye nan Mibalè"}
  - {headline: "Se pa vre ke Leta pral fè moun Pòtoprens peye taks sou lonbraj pye bwa", refutes: "Leta pral fè moun Pòtoprens peye taks sou lonbraj pye bwa"}
  - {headline: "Atizan Kwadèboukè yo ekspoze travay yo nan yon fwa rejyonal"}
  - {headline: "Ekip foutbòl fi Leyogàn nan kalifye pou final chanpyona a"}
  - {headline: "Bato ki relye Lagonav ak Akayè ap fè de vwayaj chak jou"}
  - {headline: "Pwoteksyon sivil òganize yon egzèsis evakyasyon nan lekòl Fòlibète yo"}
