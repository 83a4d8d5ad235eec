# Cues of reported speech. Each phrase is listed once, in the group that names all of its kinds:
#   article  marks a sentence of an article as a report of what circulates, and so not as evidence
#   post     marks a post as repeating a rumour; a feature of the stance model
#   lead_in  precedes the claim in a message, and is stripped: "My aunt told me that", "Is it true that"
#   speech   a verb whose complement is reported speech, unless its subject is the author
#   hearsay  a word whose complement is reported speech, regardless of the subject
#   talk     a noun that acts like `hearsay` where a clause follows: "the rumour that", "rumour has it"
# The last three are single English words, and features of the belief tagger.
# Entries are space-separated; a hyphen joins the words of a phrase. Case and accents are ignored.

- kinds: [article]
  phrases:
    en: >-
      gone-viral went-viral going-viral viral-post viral-posts viral-claim been-circulating circulating-on
      circulating-online circulated-on circulated-online widely-shared shared-widely been-shared doing-the-rounds
      voice-note chain-message forwarded-message whatsapp-message whatsapp-messages social-media-posts
      social-media-users posts-on the-post the-posts the-message a-message messages the-caption the-claim this-claim
      claims-that claim-that claimed-that purports purporting so-called some-believe some-say many-believe the-idea-that
      the-belief-that the-theory-that
    es: >-
      se-viralizo se-hizo-viral circula-en circulan-en circula-por circulan-por circulando-en el-mensaje un-mensaje
      mensajes la-publicacion una-publicacion publicaciones el-audio un-audio cadena-de-whatsapp usuarios-de se-dice-que
      la-afirmacion
    fr: >-
      devenu-viral devenue-virale circule-sur circulent-sur circulant-sur le-message un-message la-publication
      une-publication publications internautes pretend pretendent pretendant pretendument l-affirmation la-legende
    nl: >-
      viraal doet-de-ronde circuleert circuleren het-bericht een-bericht berichten-op beweert beweren beweerd zogenaamd
    ht: ap-sikile k-ap-sikile mesaj-la yon-mesaj swadizan
    pap: ta-sirkula ta-circula e-mensahe un-mensahe
    jam: dem-a-seh
- kinds: [post]
  phrases:
    en: i-heard i-hear just-heard they-say people-say people-are-saying word-is circulating going-around viral story
    es: dicen-que se-dice me-dijeron escuche al-parecer circula circulan version versiones
    fr: il-parait parait-il on-dit apparemment j-ai-entendu circule circulent
    nl: schijnt blijkbaar ik-hoorde ze-zeggen naar-verluidt rondgaat
    ht: m-tande sanble sikile
    pap: parse sirkula
    jam: dem-say mi-hear
- kinds: [lead_in]
  phrases:
    en: >-
      told-me tells-me told-us read-that saw-that rumour-that rumor-that rumour-has-it rumor-has-it is-it-true
      is-this-true is-that-true did-you-know did-you-hear be-advised-that sent-me-this sent-me-a-message-saying
      sent-me-a-message-that just-got-this note-that
    es: dicen dice dijo dijeron escuche-que oi-que lei-que es-cierto-que es-verdad-que sabias-que sabian-que
    fr: dit disent parait-que parait-qu entendu-dire lu-que est-il-vrai est-ce-vrai c-est-vrai-que saviez-vous
    nl: zeggen zegt hoorde gehoord klopt-het is-het-waar wist-je wist-u
    ht: eske-se-vre
    pap: nan-di ta-berdat-ku ta-berdad-cu
    jam: mi-hear-seh
- kinds: [speech]
  phrases:
    en: >-
      sez tell tells telling told report reporting reported allege alleges alleging announce announces announcing
      announced insist insists insisting insisted argue argues arguing argued warn warns warning warned deny denies
      denying denied declare declares declared stated wrote writes tweeted confirms confirmed
- kinds: [hearsay]
  phrases:
    en: hears hearing according rumored rumoured
- kinds: [talk]
  phrases:
    en: rumor rumors rumour rumours
- kinds: [article, post]
  phrases: {en: making-the-rounds, es: supuesto supuesta supuestamente, fr: soi-disant, nl: gaat-rond bewering}
- kinds: [article, speech]
  phrases: {en: claimed}
- kinds: [article, hearsay]
  phrases: {en: purportedly}
- kinds: [post, lead_in]
  phrases: {ht: mwen-tande, pap: mi-a-tende}
- kinds: [post, speech]
  phrases: {en: alleged claim claims reports}
- kinds: [post, hearsay]
  phrases: {en: allegedly reportedly}
- kinds: [post, talk]
  phrases: {en: gossip}
- kinds: [lead_in, speech]
  phrases: {en: say says said saying}
- kinds: [lead_in, hearsay]
  phrases: {en: heard hear}
- kinds: [article, post, lead_in]
  phrases: {ht: yo-di, pap: nan-ta-bisa, jam: dem-seh}
- kinds: [article, post, speech]
  phrases: {en: claiming}
- kinds: [article, post, hearsay]
  phrases: {en: supposedly}
- kinds: [post, lead_in, hearsay]
  phrases: {en: apparently}
