# The meanings of function words, by kind, language and value. Articles and relative pronouns have none.
# Entries are space-separated; a hyphen joins the words of a phrase. An ambiguous word is listed under each meaning.
# Two claims conflict if the function words before the same term have no value of a kind in common.

# Compared across languages too, so it lists only words that seldom have another meaning.
direction:
  en:
    goal: to into onto toward towards until till
    source: from since out-of
  es:
    goal: a al hacia hasta
    source: de del desde a-partir-de a-partir-del
  fr:
    goal: a au aux vers jusqu-a jusqu-au jusqu-en a-destination-de a-destination-du a-destination-d
    source: de du d depuis a-partir-de a-partir-du
  nl:
    goal: naar tot
    source: van uit vanuit vanaf sinds
  ht:
    goal: pou ale ale-nan jiska
    source: soti soti-nan sot depi apati
  pap:
    goal: pa te
    source: di for-di fordi foi desde

# The remaining kinds are compared within one language, between the same two terms.
relation:
  en:
    goal: to into onto for toward towards
    source: from of out-of starting starting-on as-of
    location: in at on of across throughout
    entry: in into
    agent: by of from
    purpose: for of
    company: with
    route: via through
    opposition: against
    topic: about on of over
    role: as like
    above: over
    below: under
  es:
    goal: a al hacia para
    source: de del desde
    location: en a al sobre de del
    agent: por de del
    purpose: para por de del
    company: con
    opposition: contra
    topic: sobre de del
    role: como
  fr:
    goal: a au aux en vers pour
    source: de du des d depuis
    location: a au aux en dans sur de du des d
    agent: par de du des d
    purpose: pour de du des d
    company: avec
    opposition: contre
    topic: sur de du des d
    role: comme en
  nl:
    goal: naar aan voor
    source: van uit
    location: in op te bij aan van
    agent: door van
    purpose: voor om van
    company: met
    opposition: tegen
    topic: over van
    role: als
  ht:
    goal: pou nan
    source: soti
    location: nan lan sou
    company: ak avek
    opposition: kont
  pap:
    goal: pa na
    source: di for-di
    location: na den riba di
    company: ku cu
    opposition: kontra contra
mood:
  en:
    past: was were did had has have has-been have-been
    present: is are am do does has have has-been have-been
    future: will shall ll wo would will-be
    # "Is closing" can mean "will close", but "is closed" does not mean "will be closed".
    planned: is are am will shall ll
    possible: can could may might ca
    required: must should has-to have-to
  es:
    past: fue fueron era eran estaba habia ha han
    present: es son estan hay ha han
    future: sera seran va-a van-a
    possible: puede pueden podria podrian
    required: debe deben
  fr:
    past: etait etaient avait ont ete
    present: est sont ont
    future: sera seront va vont
    possible: peut peuvent pourrait
    required: doit doivent
  nl:
    past: was waren werd werden had heeft hebben
    present: is zijn wordt worden heeft hebben
    future: zal zullen gaat gaan
    possible: kan kunnen
    required: moet moeten
  ht:
    past: te
    present: ap
    future: ap pral va
    possible: ka kapab
    required: dwe
  pap:
    past: a tabata
    present: ta
    future: lo
    possible: por
    required: mester
conjunction:
  en: {addition: and but so, alternative: or, condition: if when, cause: because so}
  es: {addition: y e pero, alternative: o u, condition: si cuando, cause: porque}
  fr: {addition: et mais, alternative: ou, condition: si quand, cause: parce-que car}
  nl: {addition: en maar, alternative: of, condition: als wanneer, cause: omdat want}
  ht: {addition: e ak men, alternative: oswa oubyen, condition: si, cause: paske}
  pap: {addition: i y ma pero, alternative: of, condition: si, cause: pasobra}
person:
  en: {speaker: i me my we us our, listener: you your, male: he him his, female: she her, others: they them their}
  es: {speaker: yo me mi nos, listener: tu te, others: su sus le les}
  fr: {speaker: je j nous, listener: vous, male: il, female: elle, others: ils elles}
  nl: {speaker: ik we wij, listener: je u, male: hij, others: zij ze haar hun}
  ht: {speaker: mwen m nou, listener: ou w, others: li l}
  pap: {speaker: mi nos, listener: bo, others: su el}
