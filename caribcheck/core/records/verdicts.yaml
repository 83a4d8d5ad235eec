# Publishers' ratings by verdict. Case, accents and punctuation are ignored.
# Only short, generic ratings belong here. Numbers never do: each publisher has its own scale.
# A rating that does not say whether the claim itself is false goes under partly_false or other, which map to no label.
"true":
  en: ["true", mostly true, mainly true, largely true, correct, mostly correct, accurate, mostly accurate,
    correct attribution, legit, mostly legit, this is true, this is correct, really true, geppetto checkmark,
    real, real news, factual]
  es: [verdadero, verdadera, verdad, cierto, es cierto, es verdad, correcto, mayormente verdadero, mayormente cierto,
    mayoritariamente verdadero, casi verdadero]
  fr: [vrai, vraie, c'est vrai, plutôt vrai, c'est plutôt vrai, exact]
  nl: [waar, grotendeels waar, juist, klopt]
  pt: [verdadeiro, verdade, correto, predominantemente verdadeiro]
  de: [wahr, richtig, stimmt, größtenteils richtig, größtenteils wahr]
  ht: [vre, se vre, verite]
  pap: [bèrdat, berdad, ta bèrdat, korekto]

partly_false:
  en: [partly false, partially false, partly true, partially true, partly correct, partially correct, half true,
    half truth, half false, half right, mixture, mixed, misleading, this is misleading, misleading headline,
    missing context, needs context, lacks context, out of context, miscaptioned, exaggerated, exaggeration,
    this is exaggerated, overstated, understated, oversimplified, distorts the facts, cherry picks, flawed reasoning,
    not the full story, not the whole story, true but, one pinocchio, two pinocchios,
    partly true/misleading]
  es: [engañoso, engañosa, es engañoso, parcialmente falso, parcialmente verdadero, parcialmente cierto,
    verdad a medias, media verdad, verdadero pero, falta contexto, falta de contexto, sin contexto, fuera de contexto,
    sacado de contexto, descontextualizado, exagerado, impreciso, inexacto, cuestionable, discutible]
  fr: [trompeur, trompeuse, titre trompeur, interprétation trompeuse, simplification trompeuse, partiellement faux,
    partiellement vrai, en partie faux, en partie vrai, c'est en partie vrai, c'est en partie faux, à moitié vrai,
    vrai mais, contexte manquant, manque de contexte, hors contexte, sorti de son contexte, décontextualisé,
    propos sortis de leur contexte, exagéré, imprécis, à nuancer, mélange, tronqué, vidéo tronquée,
    trompeur/faux, faux/trompeur, faux/partiellement faux, "trompeur, contexte manquant", "infondé, trompeur",
    contexte manquant/faux, "manque de contexte, faux", manque de contexte/partiellement faux]
  nl: [misleidend, half waar, deels waar, deels onwaar, gedeeltelijk waar, gedeeltelijk onwaar, context ontbreekt,
    ontbrekende context, mist context, overdreven]
  pt: [enganoso, enganosa, enganador, meia verdade, verdadeiro mas, não é bem assim, distorcido, fora de contexto,
    sem contexto, parcialmente verdadeiro]
  de: [irreführend, teilweise falsch, teilweise richtig, teils falsch, halb wahr, fehlender kontext, kontext fehlt,
    übertrieben]
  ht: [twonpè, mwatye vre, manke kontèks]
  pap: [mitar bèrdat, falta konteksto]

"false":
  en: ["false", mostly false, mainly false, largely false, completely false, totally false, really false,
    this is false, false claim, false information, not true, this is not true, untrue, incorrect, mostly incorrect,
    inaccurate, wrong, fake, fake news, hoax, scam, fabricated, nonsense, pants on fire, pant on fire, misattributed,
    not legit, mostly not legit, altered, altered image, altered photo, altered video, altered photo/video, doctored,
    manipulated, three pinocchios, four pinocchios, barely true, pants fire, misinformation, disinformation]
  es: [falso, falsa, es falso, noticia falsa, mayormente falso, mayoritariamente falso, totalmente falso, incorrecto,
    no es cierto, no es verdad, desinformación, bulo, mentira, montaje, fotomontaje, alterado, manipulado, estafa]
  fr: [faux, fausse, c'est faux, plutôt faux, c'est plutôt faux, fausse information, fausse nouvelle, intox, infox,
    désinformation, canular, arnaque, montage, photomontage, photo retouchée, image retouchée, histoire inventée, erroné,
    faux et manque de contexte, "faux, contexte manquant", "faux, manque de contexte", faux/infondé]
  nl: [onwaar, niet waar, grotendeels onwaar, onjuist, klopt niet, nep, nepnieuws, vals, gemanipuleerd]
  pt: [errado, predominantemente falso, boato, montagem, pimenta na língua]
  de: [falsch, größtenteils falsch, stimmt nicht, frei erfunden, fälschung, manipuliert]
  ht: [fo, se fo, se pa vre, pa vre, manti, fo nouvèl]
  pap: [falsu, notisia falso, no ta bèrdat, no ta berdad]

other:
  en: [unproven, unverified, unverifiable, unsupported, unsubstantiated, unfounded, no evidence, lacks evidence,
    this lacks evidence, insufficient evidence, inconclusive, disputed, research in progress, satire, labeled satire,
    labelled satire, originated as satire, parody, legend, lost legend, outdated, explanatory, explainer, opinion,
    full flop, half flip, no flip, other, complicated/hard to categorise]
  es: [sin evidencia, sin pruebas, sin fundamento, no hay pruebas, infundado, insostenible, inverificable,
    inchequeable, sátira, parodia, explicativo]
  fr: [infondé, infondée, "infondé, manque de contexte", sans fondement, sans fondement scientifique, sans preuve,
    non prouvé, invérifiable, douteux, très douteux, démenti, attention, repères, satirique, article satirique,
    parodie, parodique, contenu parodique, citation parodique]
  nl: [onbewezen, geen bewijs, ongefundeerd, niet te checken]
  pt: [insustentável, sem provas, sem evidências]
  de: [unbelegt, unbewiesen, keine belege]
  ht: [pa gen prèv, san prèv]
  pap: [sin prueba]

# Function words that restrict a verdict, so that the text after it is not only an explanation.
qualifiers:
  en: [but, however, although, though, yet, except, unless, if, only, or, partly, partially, in part, mostly, for now,
    so far, probably, possibly, maybe, perhaps, technically, depending, it depends, sort of, kind of, not quite,
    not entirely, not exactly, not really, with caveats, to some extent, to a degree, up to a point]
  es: [pero, sin embargo, aunque, salvo, excepto, solo si, en parte, parcialmente, a medias, por ahora, quizás,
    probablemente, depende, con matices]
  fr: [mais, cependant, toutefois, sauf, en partie, partiellement, pour l'instant, probablement, peut-être, à nuancer]
  nl: [maar, echter, hoewel, behalve, tenzij, mits, deels, gedeeltelijk, waarschijnlijk]
  pt: [mas, porém, embora, exceto, em parte]
  de: [aber, jedoch, allerdings, außer, teilweise]
  pap: [sinembargo]

# Determiners and pronouns that start a new clause after a comma: "Faux, cette photo date de 2011".
subjects:
  en: [the, this, these, that, those, it, there, they, he, she, "no"]
  es: [el, la, los, las, este, esta, estos, estas, ese, esa, se]
  fr: [le, les, l', ce, c', cet, cette, ces, il, elle, ils, aucun, aucune]
  nl: [het, dit, deze, er]
