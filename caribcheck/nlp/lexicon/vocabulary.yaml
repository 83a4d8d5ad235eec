# Words that distinguish similar claims, and stop words. Case and accents are ignored.
# Entries are space-separated; a hyphen joins the words of a phrase. Countries, weekdays and months also come from CLDR.

# A lead-in is an initial sequence of these words that ends in a verb. The verb comes first or after a `media` word.
lead_in:
  media: >-
    video videos photo photos photograph photographs picture pictures image images footage clip post posts message
    messages tweet meme screenshot audio recording article graphic chain foto fotos fotografia imagen imagenes
    publicacion publicaciones mensaje cadena captura publication publications filmpje beelden bericht afbeelding videyo
    imaj mesaj potret mensahe
  fillers: >-
    a an the this these that new viral widely shared circulating on in has been social media facebook whatsapp twitter
    instagram youtube tiktok and multiple several which un una el la los las este esta estas en redes sociales une le les
    ce cette ces des sur reseaux sociaux virale een deze dit de het op yon sa ki ap ta e aki
  verbs: >-
    says say said saying shows show showing showed claims claim claiming states stating alleges alleging suggests
    depicts captures dice dicen muestra muestran afirma afirman asegura aseguran dit montre montrent montrant affirme
    affirment pretend toont tonen beweert zegt di mustra bisa
  conjunctions: that que qu dat ke ku cu
  # These match before a colon, a dash or an exclamation mark.
  tags: >-
    breaking news just in urgent alert update watch video photo viral exclusive claim report rt urgente ultima hora
    alerta atencion alerte flash info ijan

# Stop words by language. A text in any other language uses all the lists.
stop_words:
  en: >-
    a an the this that these those of in on at to for from by with as into about and or but so if is are was were be been
    being am has have had having do does did will would shall should can could may might must it its he his him she her
    they their them we our us you your i my me s re ve ll d m there who whom which what when where how why than then also
    just very any such now get gets got via ca wo allegedly reportedly already actually really currently
  es: >-
    el la los las lo un una unos unas este esta estos estas ese esa eso esto de del al a en por para con como y e o u
    pero si que se es son era eran fue fueron ser sido sera seran estan estaba estar ha han habia haber hay su sus le les
    me mi te tu nos yo ya muy tambien cual quien donde cuando puede pueden va van sobre
  fr: >-
    le la les l un une des du de d au aux a en dans sur par pour avec comme et ou mais si que qu qui se s ce c cet cette
    ces est sont etait etaient ete etre sera seront ont avait avoir aurait il elle ils elles on nous vous je j son sa ses
    leur leurs lui y t tres aussi dont peut peuvent va vont
  nl: >-
    de het een deze dit die dat van in op aan te voor door met als om bij naar uit en of maar is zijn was waren wordt
    worden werd werden heeft hebben had zal zullen zou kan kunnen hij zij ze we wij je u ik hun haar er ook zich s gaat gaan
  ht: >-
    yon la a an lan nan yo sa ki ke se te ap pral va ta ka pou ak avek e ou sou li l m mwen nou n w y k p gen genyen ye
    pa-egzanp pa-rapo pa-jou pa-ane pa-mwa pa-edtan pa-mwayen
  pap: >-
    e un e-nan nan di na den riba pa ku cu i y of ta tabata a lo por su mi bo nos el aki ey tin wordo ser ma pero
# These differ from stop words only by an accent: tea, and the Haitian for earth, sister and heart.
not_stop_words: té thé tè sè kè

# Languages in which a word of negation.yaml is not a negation. The other negations apply to all languages, since the
# language of a short text can be misidentified.
not_negations:
  dont: fr
  pa: en es fr nl pap
  pap: en es fr nl pap
  pat: en es fr nl pap
  poko: pap
  pas: nl en
  sin: en
  n: en es nl ht pap
  ne: en es nl ht pap
  non: en es nl ht
# Words that state that a claim is false.
denials: >-
  false falsely untrue fake hoax myth debunked debunks denies denied deny refutes falso falsa falsos falsas falsamente bulo
  mito desmiente desmienten desmintio niega niegan nego faux fausse fausses infox intox canular mythe dement dementent nie
  vals valse nep nepnieuws onwaar ontkent ontkennen fo manti demanti falsu desmenti ninga nenga
  a-lie mentira mensonge leugen misleading enganoso enganosa trompeur trompeuse trompeuses misleidend
# These start a question if the text has a question mark.
questions: >-
  is are was were do does did can could will would should has have what who why how when where which est-ce pourquoi
  comment faut-il peut-on kan kunnen zijn wordt heeft waarom hoe wat eske poukisa dikon
indefinite_articles: a an un una une een yon
# Negating prefixes: safe, unsafe.
negating_prefixes: un in im il ir dis des de non anti on mis en

# Synonym groups. The first word is the canonical form.
synonyms:
  - >-
    covid covid-19 covid19 covid-2019 coronavirus corona-virus novel-coronavirus new-coronavirus nuevo-coronavirus
    nouveau-coronavirus sars-cov-2 2019-ncov ncov kovid kovid-19 kowonaviris koronaviris
  - say says said saying reported reports announces announced claims claimed stated declared
  - percent per-cent por-ciento pour-cent procent pousan porshento

# In addition to CLDR's names. US matches only in upper case.
countries:
  US: usa u-s u-s-a america eeuu ee-uu etazini merka amerika
  GB: uk u-k britain great-britain
  CN: lachin
  FR: lafrans
  ES: lespay
  BR: brezil
  MX: meksik
  VE: venezyela
  CO: kolonbi
  CA: kanada
  RU: larisi

# Two claims conflict if each has a value of the same kind that the other lacks. A trailing * matches any suffix.
kinds:
  day:
    monday: lendi dialuna
    tuesday: madi diamars
    wednesday: mekredi diaranson diarazon
    thursday: jedi diahuebs diaweps
    friday: vandredi diabierna
    saturday: samdi diasabra
    sunday: dimanch diadomingo
    today: today tonight hoy aujourd-hui vandaag jodi jodia awe
    tomorrow: tomorrow manana demain morgen demen manan mayan
    yesterday: yesterday ayer hier gisteren ayera
  month:
    january: janvye januari
    february: fevriye
    april: avril
    june: jen
    july: jiye
    september: septanm
    october: oktob
    november: novanm
    december: desanm
  period:
    minute: minute minutes minuto minutos minuut minuten minit
    hour: hour hours hora horas heure heures uur uren edtan
    day: day days dia dias jour jours dag dagen jou
    week: week weeks semana semanas semaine semaines weken semen siman
    month: month months mes meses mois maand maanden mwa
    year: year years ano anos ans annee annees jaar jaren ane lane ana
  magnitude:
    tens: dozens decenas docenas dizaines tientallen
    hundreds: hundreds cientos-de centenares centaines honderden
    thousands: thousands miles-de milliers duizenden
  unit:
    kilometre: km kilomet*
    metre: metre metres meter meters metros
    kilogram: kg kilo kilos kilogram*
    pound: pounds lb lbs libras
    dollar: dollar dollars dolar dolares dola
    euro: euro euros
  hour:
    am: a-m
    pm: p-m pm
  share:
    some: some algunos algunas certains certaines sommige
    all: all every todos todas tous toutes alle tout tur
  change:
    up: >-
      rise rises rising rose risen increas* grow grows growing grew grown raise raises raised raising higher highest
      soar*
      surge* jumps jumped climb* boost* up sube suben subio subir* subieron subida aument* increment* alza crece*
      crecio augment* hausse* grimp* stijg* steeg gestegen toename toegenomen verho* hoger* ogmant* monte subi oument*
    down: >-
      fall falls falling fell fallen decreas* drop drops dropped dropping declin* lower* lowest reduc* cut cuts shrink*
      plung* down baja bajan bajo-el bajo-la bajar* disminu* cae caen cayo caida descen* baiss* diminu* chut* redui*
      daal* dalen daling gedaald afname afgenomen verla* lager* bese diminye desann baha
  opening:
    open: >-
      open opens opened opening reopen* abre abren abrir* abrio abrieron abiert* reabr* reabiert* apertura reapertura
      ouvr* ouvert* rouvr* rouvert* reouv* opent openen geopend heropen* louvri ouvri relouvri habri
    closed: >-
      close closes closed closing closure* shut shuts shutting shut-down shuts-down shutting-down closed-down close-down
      cierr* cerrar* cerro cerrad* clausur* ferme fermes fermee*
      ferment fermer* fermet* sluit* gesloten sloot dicht femen sera cera
  permission:
    allowed: >-
      allow* permit* approv* authoris* authoriz* legalis* legaliz* legal legally accept* aprob* aprueb* autoriz* acept*
      autoris* approuv* permet* toegestaan goedgekeurd legaal otorize pemet aksept*
    banned: >-
      ban bans banned banning prohib* forbid* outlaw* reject* refus* illegal* veto* ilegal* rechaz* interdi* rejet*
      rejett* verbied* verbod* illegaal entedi rejte rechas*
  outcome:
    won: win wins winning gana ganan gano ganaron victor* gagn* victoire wint won winnen gewonnen
    lost: >-
      lose loses losing lost pierde* perdio perdieron perd perdu* perdent verlies* verliez* verloor verloren pedi perde
  result:
    positive: positiv* positif* positief pozitif
    negative: negativ* negatif* negatief
  safety:
    safe: safe safer safely harmless seguro segura seguros seguras inofensiv* inoffensi* veilig* sigur
    unsafe: unsafe danger* harmful peligr* insegur* nocif* nociv* gevaarlijk* onveilig* danje*
  effect:
    helps: >-
      cure cures cured curing prevent* protect* remedy heals cura curan curar previen* proteg* gueri* soign* geneest
      genezen
      voorkom* bescherm* geri pwoteje kura
    harms: >-
      cause causes caused causing worsen* causa causan causar provoc* provoqu* empeor* aggrav* veroorza* lakoz kousa
  life:
    alive: alive surviv* vivo viva vivos sobreviv* vivant* levend* overleef* vivan bibu
    dead: >-
      dead die dies died muere mueren murio muerto muerta muertos fallec* mort morte morts meurt decede* dood overleden
      mouri muri
  amount:
    more: more most majority mayoria majorite meer meeste plis
    less: less fewer least minority menos minoria moins minder minste mwens
  order:
    before: before antes avant voordat anvan prome-ku
    after: after despues tras apres nadat apre despues-di
  course:
    starts: >-
      start starts started begin begins began resum* comienz* comenz* inicia* empiez* reanud* commenc* begint komanse
      kuminsa cuminsa
    stops: >-
      stop stops stopped end ends ended suspend* cancel* halt* termina* finaliz* annul* stopt eindigt sispann anile
      kansel*
  stance:
    for: >-
      support* vote-for votes-for voted-for voting-for in-favor in-favour a-favor vote-pour apoya* apoyo soutien* steun*
      sipote
    against: oppos* vote-against votes-against voted-against voting-against opone* en-contra vote-contre tegenstem*
  trade:
    buys: >-
      import imports imported importacion* importation* buy buys bought buying compra compran compro achet* koopt kocht
      achte kumpra
    sells: export* sell sells sold selling vende venden vendio vend vendu* verkoopt verkocht vann bende
  custody:
    held: arrest* jailed detained guilty convicted detenid* culpable* coupable* schuldig* koupab
    freed: freed acquitted innocent* liberad* absuelt* inocente* libere* acquitte* vrijgel* onschuldig* inosan
  level:
    high: high above alto altos altas haut haute hoog hoge haltu
    low: low below bajos debajo bas basse laag lage abou
  worth:
    good: good better best bueno buena mejor mejora* meilleur* goed beter miyo miho
    bad: bad worse worst malo mala peor mauvais* pire slecht*
  size:
    large: largest biggest larger bigger longest mas-grande plus-grand plus-grande grootste pi-gwo
    small: smallest smaller shortest mas-pequeno mas-pequena plus-petit plus-petite kleinste pi-piti
  heat:
    hot: hot hotter warm warmer caliente* chaud* heet cho kayente
    cold: cold colder frio fria froid* koud* fret friu
  sex:
    male: man men male males boy boys hombre hombres homme hommes mannen gason homber
    female: woman women female females girl girls mujer mujeres femme femmes vrouw vrouwen fanm muhe
  extent:
    only: only solely exclusively solamente unicamente seulement uniquement alleen slechts selman
    almost: almost nearly casi presque bijna preske kasi
  side:
    inside: inside indoors
    outside: outside outdoors
  bearing:
    north: north northern norte nord noord*
    south: south southern sud zuid*

# Entities whose insertion changes the meaning of a sentence: "refuses to sign", "only sells".
meaning_changers: permission:banned course:stops stance:against extent:only amount:less life:dead order:before side:outside

# Number words by value. A compound of these and of joiners is also a number: doscientos, vijfentwintig.
numbers:
  en:
    joiners: and
    from_zero: >-
      zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen
      eighteen nineteen
    from_twenty: twenty thirty forty fifty sixty seventy eighty ninety
    ordinals: first second third fourth fifth sixth seventh eighth ninth tenth
    others: {100: hundred, 1000: thousand k, 1000000: million millions mn, 1000000000: billion billions bn,
      1000000000000: trillion}
  es:
    joiners: y
    from_zero: >-
      cero uno dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce quince dieciseis diecisiete
      dieciocho diecinueve
    from_twenty: veinte treinta cuarenta cincuenta sesenta setenta ochenta noventa
    ordinals: primer/primero/primera segundo/segunda tercer/tercero/tercera cuarto/cuarta quinto/quinta sexto/sexta
    others: {20: veinti, 21: veintiun, 100: cien ciento cientos cientas, 500: quinientos quinientas, 700: setecientos,
      900: novecientos, 1000: mil, 1000000: millon millones, 1000000000000: billon billones}
  fr:
    joiners: et
    from_zero: zero un-seul deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze seize
    from_twenty: vingt trente quarante cinquante soixante septante quatre-vingt/quatre-vingts nonante
    ordinals: premier/premiere deuxieme/second/seconde troisieme quatrieme cinquieme sixieme
    others: {100: cent cents, 1000: mille, 1000000: million millions, 1000000000: milliard milliards}
  nl:
    joiners: en
    from_zero: >-
      nul een twee drie vier vijf zes zeven acht negen tien elf twaalf dertien veertien vijftien zestien zeventien
      achttien negentien
    from_twenty: twintig dertig veertig vijftig zestig zeventig tachtig negentig
    ordinals: eerste tweede derde vierde vijfde zesde
    others: {100: honderd, 1000: duizend, 1000000: miljoen, 1000000000: miljard}
  ht:
    joiners: ""
    from_zero: zewo youn de twa kat senk sis set uit/wit nef dis onz douz trez katoz kenz sez diset dizuit diznef
    from_twenty: ven/venn/vent trant/trann karant/karann senkant/senkann swasant/swasann swasanndis katreven katrevendis
    ordinals: premye dezyem twazyem katriyem senkyem sizyem
    others: {100: san, 1000: mil, 1000000: milyon, 1000000000: milya}
  pap:
    joiners: i y
    from_zero: >-
      sero/cero unu dos tres kuater/cuater sinku/cinco seis shete ocho nuebe dies diesun diesdos diestres
    from_twenty: binti trinta kuarenta/cuarenta sinkuenta/cincuenta sesenta setenta ochenta nobenta
    ordinals: prome
    others: {100: shen cien shent, 1000: mil, 1000000: mion miyon}
