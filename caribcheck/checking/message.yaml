# Boilerplate around a forwarded claim. Case and accents are ignored, and all languages are matched against every text.
# Entries are space-separated; a hyphen joins the words of a phrase. Model-written: no native speaker has checked them.

# Stripped from the start of a sentence, with preceding `fillers` and a following `audience`.
greetings: >-
  hi hello hey greetings good-morning good-afternoon good-evening good-night good-day dear forwarded forwarded-many-times
  forwarded-as-received forwarded-message fwd fw fyi omg wow wah-gwaan
  hola buenos-dias buen-dia buenas-tardes buenas-noches saludos reenviado reenviado-muchas-veces
  bonjour bonsoir coucou transfere transfere-plusieurs-fois message-transfere
  hallo hoi goedemorgen goedemiddag goedenavond doorgestuurd vaak-doorgestuurd
  bonjou bonswa sak-pase bon-dia bon-tardi bon-nochi
audience: >-
  all everyone everybody family fam friends friend guys folks people ladies gentlemen mum mom dad aunty auntie group
  neighbours neighbors brothers sisters my-family my-friends my-people to-all to-everyone and-friends there
  familia amigos amigas grupo gente mi-gente a-todos todos hermanos vecinos
  a-tous et-a-toutes tout-le-monde la-famille les-amis allemaal iedereen familie vrienden
  tout-moun fanmi zanmi tur-hende famia

# These may follow a `lead_in` cue of reported_speech.yaml. The claim follows the cue, if only `fillers` precede it.
conjunctions: that que qu dat ke ku cu

# Stripped from the end of a sentence, with following `fillers`.
closings: >-
  please-share pls-share plz-share please-forward pls-forward kindly-share share-share share-this share-widely
  share-with-everyone share-with-your forward-this forward-to-all send-this-to send-to-all pass-it-on pass-this-on
  spread-the-word god-bless stay-safe true-or-false is-this-true is-that-true is-it-true
  compartelo compartanlo comparte-con comparte-este por-favor-comparte por-favor-compartir pasalo reenvialo bendiciones
  faites-passer faites-tourner partagez merci-de-partager deel-dit stuur-dit-door pataje-mesaj-sa pataje-l

# A clause is stripped if it has one of these, or a phrase from the lists above, and otherwise only `fillers`.
chatter: >-
  share forward send warn tell pass spread repost read listen urgent important attention breaking alert thanks thank
  blessings blessed bless amen amazing incredible unbelievable sad scary shocking crazy tip take-care be-careful
  wake-up lol please pls plz right check-this ok love pray beware not-a-joke no-joke not-fake not-fake-news not-a-hoax
  not-a-rumour not-a-rumor not-a-scam not-a-lie no-lie not-a-drill do-not-ignore don-t-ignore dont-ignore don-t-forget don-t-keep-this don-t-want-you-to-know
  doesn-t-want-you-to-know won-t-tell-you save-a-life save-lives is-serious is-real confirmed how-are-you
  hope-you-are-well hope-all-is-well have-a-nice-day have-a-great-day
  comparte compartan compartir difunde difundir reenvia avisa urgente importante atencion alerta ojo gracias favor
  increible bendiga cuidense no-es-broma no-lo-ignores ultima-hora verdad
  partager diffusez transmettez merci alerte incroyable bisous svp pas-une-blague prenez-soin bonne-journee
  deel delen doorsturen dringend belangrijk let-op bedankt groetjes geen-grap
  pataje ijan atansyon mesi tanpri beni kompartie komparti danki atenshon
fillers: >-
  a an the this that it its s is are was to of for with and so very on in you your u i we me my our they them now just
  here have has been be keep as can many before too late gets deleted before-it-s every one someone somebody anyone
  message news info information contacts contact groups whatsapp-groups know loved ones on-whatsapp on-facebook online today received got
  could may might help much god lord day aunt uncle cousin mother father sister brother neighbour neighbor grandma
  grandmother grandfather granny wife husband pastor there going around
  el la los las lo esto este esta un una de con por y que se te les mi mis tu tus su sus es muy mensaje noticia contactos
  grupos dios tia tio prima primo madre mama vecina vecino abuela amigo amiga muchas todo mundo
  le ce ceci cette avec et au aux maximum vos votre vous ma mon m j ai il on ils c est n tante oncle cousine voisin voisine
  mere dieu beaucoup tous
  dit het met je jullie uw ik heb mijn ze bericht aan alle contacten voor
  sa ak avek ou nou yo mwen mesaj bondye anpil ku tur aki mensahe
