# Stance cues specific to posts. The debunk and denial phrases of headlines.yaml and reported_speech.yaml also apply.
# Entries are space-separated; a hyphen joins the words of a phrase. Case and accents are ignored, the longest phrase
# matches, and all languages are matched against every post. A negation just before a cue inverts it: "not a hoax".

debunk:
  en: >-
    nonsense rubbish garbage bullshit bs bull foolishness lie lies lying liar liars made-up fabricated fabrication
    invented phony phoney scam prank satire wrong incorrect inaccurate disproved disproven discredited smear smears
    don-t-believe dont-believe do-not-believe never-believe nobody-believes don-t-think dont-think do-not-think
    don-t-buy-it not-buying-it don-t-fall do-not-fall fall-for falls-for fell-for falling-for fooled duped don-t-be-fooled
    stop-sharing stop-forwarding stop-posting stop-saying stop-telling stop-believing
    disregard no-such no-basis no-link
    never-happened just-a-rumour just-a-rumor only-a-rumour only-a-rumor just-rumours just-rumors old-wives yeah-right
    contrary-to nope zero-evidence no-scientific absurd photoshop actually-from
    mistaken-for mistook passed-off nothing-to-do-with so-much-for laughs-off ruled-out rules-out no-plans no-plan
    dumb-enough stupid-enough gullible use-your-brain check-your-facts check-your-sources do-your-research as-usual
    as-normal
  es: >-
    mentiras embuste embustes disparate disparates tonteria tonterias invento inventado inventaron patrana estafa engano
    falsedad paparrucha puro-cuento no-crean no-creas no-creo no-se-crean no-te-creas no-caigan no-caigas no-compartan
    no-compartas no-difundan no-difundas dejen-de deja-de no-se-dejen-enganar no-hagan-caso ignoren solo-un-rumor
    sin-fundamento no-existe-evidencia ninguna-evidencia ninguna-prueba nada-que-ver descarta descartan descarto para-nada con-normalidad
  fr: >-
    mensonges betise betises n-importe-quoi connerie conneries foutaise foutaises bidon invente inventee arnaque
    ne-croyez-pas n-y-croyez-pas n-y-crois-pas ne-crois-pas ne-partagez-pas arretez-de cessez-de sans-fondement
    pas-de-preuve qu-une-rumeur pas-du-tout rien-a-voir aucune-etude
  nl: >-
    onzin kletskoek flauwekul kul leugens gelogen verzonnen fabeltje geloof-het-niet geloof-niet geloof-dit-niet
    trap-er-niet-in niet-delen stop-met klopt-niets niets-van-waar niks-van-waar klopt-niks geen-sprake
  ht: >-
    blag radot tenten pa-kwe pa-koute sispann-pataje sispann-bay sispann-gaye pa-pataje pa-gen-anyen-konsa kouyonnad
    a-pa-vre se-pa-vre pa-laverite
  pap: kos-di-loko no-kere stop-di gana-hende mentiranan no-ta-sierto no-kompartí
  jam: nuh-believe nuh-go-so nutten-nuh-go-so nuttn-nuh-go-so fool-fool stop-spread stop-tell-lie a-nuh-true
affirm:
  en: >-
    true real confirmed confirms confirm-that official it-works it-worked proven proves proof facts
    can-t-believe cant-believe cannot-believe can-confirm no-joke not-joking not-kidding no-wonder no-doubt not-surprised
    no-surprise i-knew-it knew-it told-you i-believe trust-me believe-me believe-it-or-not i-swear wake-up
    don-t-want-you-to-know doesn-t-want-you-to-know don-t-want-us-to-know won-t-tell not-telling nobody-is-telling
    no-one-is-telling nobody-tells cover-up covering-up covering-it-up hiding not-only don-t-care-what
    don-t-say-i-didn-t not-taking-any-chances that-s-why this-is-why did-you-know not-a-coincidence
  es: >-
    cierto verdad confirmado confirmada confirmo confirmaron oficial comprobado si-funciona no-puedo-creer no-es-broma
    lo-sabia se-los-dije creanme despierten no-quieren-que-sepas no-quieren-que-sepan nos-ocultan lo-ocultan no-solo
    con-razon por-eso
  fr: >-
    vrai vraie confirme confirmee officiel prouve ca-marche je-le-savais croyez-moi reveillez-vous on-nous-cache
    pas-une-blague pas-etonnant n-en-reviens-pas non-seulement
  nl: >-
    is-waar echt-waar klopt bevestigd officieel bewezen geen-grap ik-wist-het geloof-me word-wakker verzwegen niet-alleen
    geen-wonder
  ht: vre laverite konfime ofisyel se-pa-jwet se-pa-blag kwe-m mwen-te-konnen
  pap: berdat berdad konfirma confirma ofisial no-ta-chansa kere-mi
  jam: a-true fi-real mi-did-know mi-cyaan-believe
ask:
  en: >-
    is-it-true is-this-true is-that-true is-this-real is-it-real if-true if-it-s-true if-it-is-true if-this-is-true
    if-that-s-true true-or-not true-or-false real-or-fake real-or-not anyone-know anybody-know anyone-heard anyone-else
    anyone-confirm anybody-confirm someone-confirm somebody-confirm please-confirm pls-confirm plz-confirm can-you-confirm
    please-verify someone-verify anyone-verify any-truth any-source any-proof any-evidence got-a-source source-please
    not-sure unsure i-wonder wondering i-doubt doubtful sceptical skeptical hard-to-believe don-t-know-if dont-know-if
    don-t-know-whether don-t-know-what-to-believe idk-if want-to-know need-to-know would-like-to-know someone-tell-me
    how-true can-t-be-true could-it-be please-tell-me tell-me-if or-what
  es: >-
    alguien-sabe alguien-puede-confirmar alguien-confirma alguien-me-confirma sera-verdad sera-cierto si-es-verdad
    si-es-cierto no-se-si me-pregunto quisiera-saber quiero-saber lo-dudo tengo-dudas no-estoy-seguro no-estoy-segura
    que-tan-cierto verdad-o-mentira
  fr: >-
    quelqu-un-sait quelqu-un-peut-confirmer quelqu-un-confirme est-ce-vrai est-il-vrai si-c-est-vrai je-me-demande
    ne-sais-pas-si sais-pas-si j-en-doute suis-pas-sur suis-pas-sure vrai-ou-faux info-ou-intox j-aimerais-savoir
  nl: >-
    weet-iemand kan-iemand klopt-het klopt-dit klopt-dat is-het-waar is-dit-waar is-dat-waar vraag-me-af weet-niet-of
    ik-twijfel niet-zeker
  ht: eske es-se-vre si-se-vre pa-konnen-si pa-konn-si m-ap-mande ta-renmen-konnen kiyes-ki-konnen ki-moun-ki-ka
  pap: ken-sa un-hende-sa ken-por-konfirma mi-no-sa-si si-ta-berdat si-ta-berdad mi-ke-sa mi-ta-puntra
  jam: mi-nuh-know-if mi-nuh-sure mi-waan-know
neutral:
  en: >-
    looking-into look-into investigating investigate investigates investigation reviewing no-comment declined-to-comment
    not-commented not-yet-commented not-responded yet-to-comment yet-to-respond neither-confirm neither-confirmed
    nor-deny nor-denied not-confirmed not-been-confirmed not-yet-confirmed unconfirmed unverified no-confirmation
    no-official no-word press-conference will-address to-address will-discuss discuss discusses discussing discussion
    debate debating talking-about talk-about trending searched don-t-care dont-care do-not-care who-cares no-opinion
    wait-and-see waiting-for awaiting reached-out stay-tuned survey poll tonight-on whether
    arguing-about chatter panel top-search statement-expected
  es: >-
    investiga investigan investigando sin-comentarios no-se-ha-pronunciado no-ha-comentado no-ha-respondido ni-confirma
    ni-desmiente ni-niega no-confirma sin-confirmar no-ha-sido-confirmado rueda-de-prensa conferencia-de-prensa hablaremos
    hablara hablando-de habla-de hablan-de tendencia me-da-igual no-me-importa a-la-espera encuesta analizamos
  fr: >-
    enquete pas-de-commentaire pas-commente pas-encore-reagi pas-reagi ni-confirme ni-dementi non-confirme pas-confirme
    conference-de-presse parle-de parlent-de parlerons debat m-en-fiche en-attendant sondage s-exprimera
  nl: >-
    onderzoekt onderzoeken geen-commentaar niet-gereageerd onbevestigd niet-bevestigd persconferentie praat-over
    praten-over bespreken bespreekt afwachten
  ht: anket poko-di-anyen poko-reyaji poko-konfime konferans-pou-lapres ap-pale-de ap-pale-sou pral-pale deba
  pap: investiga investigando no-a-reakshona konferensha-di-prensa rueda-di-prensa papia-di papiando-di papia-tokante
# Calls to action that believers use.
urge:
  en: >-
    please-share share-this share-with pass-it-on pass-this-on spread-the-word forward-this tell-everyone tell-your warn
    stock-up be-careful stay-safe get-ready prepare hurry urgent breaking omg pray praying rip
  es: compartan comparte difundan pasalo avisen urgente cuidense preparense dios-mio ultima-hora
  fr: partagez faites-passer faites-tourner prevenez preparez-vous mon-dieu
  nl: deel-dit delen doorsturen stuur-door zegt-het-voort pas-op dringend
  ht: pataje fe-atansyon ijan prepare-nou mezanmi
  pap: komparti tene-kuidou urgente-pasa

# A clause ends before these, which limits the scope of a negation.
conjunctions: >-
  and so because since if when until unless while y porque asi-que cuando et parce-que car donc alors quand want omdat dus
  paske epi donk pasobra
# These agree with a negative claim without a negation: "useless" for "does not work".
implicit_negations: >-
  useless worthless ineffective immune out gone empty dry shortage lack lacks zero fail fails failed stopped refuse refuses
  refusing away inutil inutiles inmunes acabo acabaron agoto agotado escasez falta cero inutile inutiles inefficace
  inefficaces penurie rupture nutteloos tekort fini manke kaba
# With a negation at the start of a clause, these form a prohibition: "do not drink it".
prohibition_openers: do don dont never ne
# Debunks only in the imperative: a virus may also "not spread".
imperatives: don-t-share do-not-share don-t-spread do-not-spread don-t-forward do-not-forward stop-spreading ignore
# Jamaican is parsed with the English lexicon, which lacks its stop words.
jamaican_stop_words: di de dem inna pon fi seh unnu mi wi yuh im dat dis deh go
# These block a preceding negation from applying to the next cue: "no it is a hoax".
subjects: it its that this they he she i we you eso esto c ce het dat dit sa
# Words that may precede an imperative.
imperative_prefixes: please pls plz people guys folks ladies everyone kindly just now
