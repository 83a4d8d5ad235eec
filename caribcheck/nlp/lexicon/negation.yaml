# Negation words, by kind and then by language. Each consumer selects kinds, and matches all their languages.
# Entries are space-separated; a hyphen joins the words of a phrase. Case and accents are ignored.
# The labels, the clusters and the shipped weights depend on these lists.

adverb:
  en: not no never
  es: nunca jamas tampoco
  fr: ne pas non jamais
  nl: niet nooit
  ht: pa pap pat poko janm
  pap: nunka tampoko
  jam: nuh neva
# Pronouns, determiners and correlatives.
indefinite:
  en: none nobody nothing neither nor
  es: nadie nada ningun ninguno ninguna ni
  fr: aucun aucune rien
  nl: geen niemand niets niks
  ht: okenn anyen
  pap: niun
# An auxiliary and its negation, written as one word.
fused:
  en: cannot dont doesnt didnt isnt arent wont
# For consumers that do not split a word at its apostrophe.
contraction:
  en: >-
    isn't aren't wasn't weren't hasn't haven't hadn't doesn't don't didn't won't can't couldn't wouldn't shouldn't ain't
  fr: n'est n'a n'ont n'y n'etait
# For consumers that split a word before the clitic.
clitic:
  en: n't
# These negate a noun, not the sentence: "people without masks will be fined".
privative:
  en: without
  es: sin
  fr: sans
  nl: zonder
implicit:
  en: yet-to fails-to failed-to fail-to unable
emphatic:
  fr: nullement
  ht: pyes
approximate:
  en: hardly
# Spellings and languages that occur in messages and fact-checks, but seldom in the region's headlines.
variant:
  en: nowhere wasnt werent cant couldnt wouldnt shouldnt hasnt havent hadnt aint
  fr: n
  nl: nergens noch
  ht: p-ap
  pt: nao nem
  de: nicht kein keine
  jam: naa
# Patois words that are also an English interjection.
colloquial:
  jam: nah
patois:
  jam: cyaan kyaan kyan noh
# Patois words that are also an English noun.
homograph:
  jam: cyan
