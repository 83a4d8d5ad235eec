# Cues for headline classification. Whole words match; case, accents and punctuation are ignored.
# A headline's language is unknown, so the cues of all languages apply.

# "TAG: text" or "text: TAG". The text may be the hoax, its correction or a speaker's name.
verdict_tags:
  en: ["false", fake, not true, untrue, false claim, hoax alert, fake news alert, fake news, fakenews, false news, hoax,
    myth, debunked]
  es: [falso, es falso, no es cierto, no es verdad, noticia falsa, bulo, mito]
  fr: [faux, c'est faux, intox, infox, fausse nouvelle, fausse information, fausse info]
  nl: [niet waar, onwaar, nep, nepnieuws, nepbericht, fabel]
  ht: [se pa vre, pa vre, se fo, fo, fo nouvèl, fo enfòmasyon, manti]
  pap: [no ta bèrdat, no ta berdad, falsu, notisia falso, noticia falso, notisia falsu]

# "OPENING claim". Grammar fixes the polarity here, so the claim may itself be negative.
openings:
  en: [it is false that, it's false that, it is not true that, it's not true that, it isn't true that,
    it is untrue that]
  es: [es falso que, falso que, no es cierto que, no es verdad que, es mentira que]
  fr: [il est faux que, il est faux de dire que, il est faux d'affirmer que, il n'est pas vrai que, il est faux qu',
    il est faux de dire qu', il est faux d'affirmer qu', il n'est pas vrai qu']
  nl: [het is niet waar dat, het is onwaar dat, het klopt niet dat]
  ht: [se pa vre ke, li pa vre ke]
  pap: [no ta bèrdat ku, no ta berdad ku, no ta berdad cu, no ta cierto cu, ta falso ku, ta falso cu]

# These are also stripped from the start of a fact-checker's claim.
rating_openings:
  all: [it is true that, es verdad que, es cierto que, es verdadero que, es engañoso que, il est vrai que, het is waar dat]

# After an opening, these indicate a reported denial rather than the outlet's finding.
speakers:
  en: [says, insists, declares, according to, i, we, my, our, me]
  es: [dice, asegura, afirma, aclara, sostiene, responde, según, yo, nosotros, estemos, estamos, vayamos, hayamos, nuestro,
    nuestra]
  fr: [assure, affirme, précise, déclare, selon, je, j', nous]
  nl: [zegt, aldus, volgens, ik, wij]
  ht: [dapre, mwen]
  pap: [segun]

# At the start of a fact-checker's claim, these indicate the fact-checker's own conclusion.
findings:
  all: [no evidence that, no proof that, no hay pruebas de que, no hay evidencia de que, aucune preuve que, rien ne prouve,
    geen bewijs dat]

# Words of negation.yaml that are ordinary words in this language.
not_negations:
  pap: [pa]
  nl: [pas]

# Words that start a second statement, which may be the correction.
contrasts:
  en: [but, however, despite, instead, rather, although, though, and not, and no, and there, in fact, actually]
  es: [pero, sino, aunque, pese a, y no, se trata, en realidad]
  fr: [mais, malgré, et non, et pas, et il, il s'agit, en fait, en réalité, contrairement]
  nl: [maar, ondanks, en niet, en er, eigenlijk]
  ht: [malgre, okontrè]
  pap: [sinembargo]

# Conjunctions before the last item of a list, whose comma therefore starts no new statement.
conjunctions:
  all: [and, or, "y", e, o, et, ou, en, of, ak, i]

# Verbs typical of rumours, which `rumours` aligns between a post and a claim.
verbs:
  en: [is, are, was, were, has, have, had, will, can, could, must, to be, to close, to shut, to ban, to give, to impose,
    to cancel, to go, to get, to pay, to receive, to hit, to strike, to introduce, to raise, to increase, to end, to stop,
    to resign, to shut down, to lock down, to announce, to declare, to make, to erupt, to cut, to start, to begin, to spray,
    cure, cures, cured, heal, heals, treat, treats, cause, causes, caused, kill, kills, killed, prevent, prevents, protect,
    protects, stop, stops, contain, contains, spread, spreads, transmit, transmits, make, makes, made, alter, alters,
    change, changes, turn, turns, give, gives, gave, giving, offers, offering, pays, paying, earns, gets, wins, closes,
    closed, closing, shuts, shutting, ban, bans, banned, banning, cancels, cancelled, canceled, suspends, suspended,
    postponed, imposes, imposed, orders, ordered, approves, approved, legalises, legalizes, announces, announced, declares,
    declared, records, recorded, dies, died, dead, shot, arrested, kidnapped, poisoned, contaminated, infected, resigns,
    resigned, resigning, quits, fired, flees, fled, sells, sold, selling, buys, bought, sends, sent, hits, hit, heading,
    coming, approaching, erupts, erupted, collapses, collapsed, found, spotted, shows, tests positive, tested positive,
    arrives, arrived, helps, help, proves, reveals, revealed, forbids, created, invented, predicted, discovered, brought,
    replaces, destroys, removes, eliminates, boosts, leads to, weakens, donates, donated, distributes, distributing,
    hiring, extends, extended, raises, raising, requires, required, infects, escaped, lands, landed, sinks, sank]
  es: [es, son, está, están, ha, han, hay, fue, fueron, va a, van a, tiene, tienen, puede, pueden, cura, curan, causa,
    causan, provoca, provocan, produce, producen, mata, matan, elimina, eliminan, previene, previenen, protege, protegen,
    contiene, contienen, transmite, transmiten, altera, alteran, cierra, cierran, cerró, prohíbe, prohíben, prohibió,
    suspende, suspenden, suspendió, anuncia, anunció, decreta, decretó, declara, declaró, ordena, ordenó, aprueba, aprobó,
    regala, regalan, ofrece, entrega, murió, muere, mueren, fallece, falleció, renuncia, renunció, muestra, muestran,
    llega, llegó, ayuda, ayudan, sirve, sirven, reemplaza, evita, evitan, dona, donó, vende, vendió, paga, otorga]
  fr: [est, sont, ont, était, va, vont, peut, peuvent, a été, a annoncé, a interdit, a fermé, a démissionné, guérit,
    guérissent, soigne, soignent, protège, protègent, prévient, provoque, provoquent, cause, causent, tue, tuent, rend,
    rendent, contient, contiennent, transmet, transmettent, modifie, modifient, ferme, ferment, interdit, annonce, offre,
    distribue, démissionne, approche, montre, montrent, remplace, remplacent, arrive, élimine, éliminent, vend]
  nl: [zijn, heeft, hebben, wordt, worden, gaat, gaan, komt, komen, kan, kunnen, moet, moeten, zal, zullen, krijgt, krijgen,
    geeft, geneest, genezen, helpt, beschermt, voorkomt, veroorzaakt, veroorzaken, maakt, maken, bevat, bevatten, sluit,
    sluiten, verbiedt, overleden, toont]
  ht: [ap, pral, te, ka, gen, geri, touye, bay, koze, pwoteje, fèmen, mouri, demisyone, entèdi, anonse]
  pap: [ta, lo, tin, tabata, por, kura, sera, a muri, a fayesé, a prohibí]

# Explicit terms for a debunk, which `check` and `rumours` also read. Anywhere in a headline, they send it to review.
# Other debunks are left to the classifier: extend its training texts rather than these lists.
review:
  fact_checking: [fact check, fact checks, fact checked, fact checking, factcheck, fake news, false news, hoax, hoaxes,
    debunk, debunks, debunked, debunking, myth, myths, misinformation, disinformation, conspiracy theory,
    conspiracy theories, misleading, baseless, unfounded, unproven, doctored, deepfake, falsely claim, falsely claims,
    falsely claimed, out of context, no evidence, no proof, no truth, fakenews, falsely, bogus, misrepresented,
    ai generated, is ai, digitally altered, photoshopped, viral video, viral photo, viral image, viral post, viral message,
    nuh true, nothing go so, nutten go so, verificado, creada con ia, creado con ia, generada con ia, generado con ia,
    video viral, foto viral, manipulada, es fake, générée par ia, généré par ia, vidéo virale, photo virale, feitencheck,
    nepfoto, nepvideo, fabel, fabelen, manti,
    noticia falsa, noticias falsas, bulo, bulos, mito, mitos, desinformación, engañoso, engañosa, engañosos,
    engañosas, infundado, infundados, infundada, infundadas, montaje, fuera de contexto, sin pruebas, no hay pruebas,
    no hay evidencia, verificamos,
    intox, infox, canular, désinformation, trompeur, trompeuse, trompeurs, trompeuses, infondé, infondée, infondés,
    infondées, erroné, erronée, erronés, erronées, un montage, photomontage, truqué, truquée, retouchée, manipulée,
    tronqué, tronquée, détournée, parodique, satirique, faussement, prétendant, prétendu, prétendue, prétendus,
    prétendument, hors contexte, de leur contexte, de son contexte, aucune preuve, rien ne, affirmation, affirmations,
    complotistes, contrairement à, mythe,
    nepnieuws, nepbericht, nepberichten, desinformatie, misleidend, misleidende, broodjeaap, geen bewijs,
    fo nouvèl, fo enfòmasyon, dezenfòmasyon, pa gen prèv, notisia falso, noticia falso, notisia falsu, desinformashon]
  rumour: [rumour, rumours, rumor, rumors, rumores, rumeur, rumeurs, gerucht, geruchten, rimè, tripotay, redashi]
  denial: [deny, denies, denied reports, denied claims, denial, refute, refutes, refuted, dispels, dispel, clarifies,
    dismisses claims, dismisses claim, dismisses reports, dismisses report, rejects claims, rejects claim,
    rejects reports, rubbishes, quashes, record straight, rejects allegations, dismisses allegations, shoots down,
    minister denied, pm denied, descarta caso, descarta casos, rechaza versiones, sale al paso, desmenti, spreekt berichten,
    desmiente, desmienten, desmintió, desmentido, niega, niegan, negó, aclara que, aclaran que, descarta que,
    dément, démentent, démenti, démentie, nie avoir, réfute,
    ontkent, ontkennen, weerlegt, weerspreekt, ontkracht, demanti, desmentí, ninga, nenga]
  called_false: [is false, are false, was false, it's false, is fake, are fake, was fake, as fake, as false, not true,
    isn't true, untrue, a lie, is a scam, false claim, false claims, false report, false reports, false information,
    false message, false story, fake message, fake messages, fake post, fake notice, fake letter, fake memo, fake video,
    fake photo, fake voice note, fake press release, fake advisory, fake story, fake report, fake reports,
    es falso, es falsa, son falsos, son falsas, falso que, no es cierto, no es verdad, es mentira, información falsa,
    falsa información, mensaje falso, falso mensaje, comunicado falso, falso comunicado, audio falso, cadena falsa,
    est faux, est fausse, sont faux, sont fausses, un faux, pas vrai, ce faux, ces faux, cette fausse, ces fausses,
    fausse information, fausses informations, fausse info, fausse nouvelle, fausses nouvelles, fausse rumeur,
    fausses déclarations, faux communiqué, faux message,
    niet waar, onwaar, onjuist, klopt niet, is nep, is vals, vals bericht, valse berichten,
    pa vre, se fo, se manti, no ta bèrdat, no ta berdad, ta falso, ta falsu]

# A headline that starts with one of these is a question, with or without a question mark.
question_openings:
  all: [is, are, can, could, does, did, do you, should, est-ce que, est-ce qu', èske, klopt het, es cierto que, es verdad que]

# As a separate clause ("No, …", "…: wrong"), these send a headline to review, as do the verdict tags.
interjections:
  answers: ["no", nope, nah, sorry, "yes", "true", wrong, sí, verdadero, cierto, mentira, non, oui, vrai, nee, neen, ja, wi, nò]
  warnings: [beware, scam alert, cuidado, ojo, attention, pas op, let op, atansyon]

# Like `interjections`, but these also match as a section name.
checking_sections:
  en: [fact, fact check, fact checks, factcheck, fact checking, fake news, verify, reality check, fact or fiction,
    true or false]
  es: [verificación, verifica, chequeo, detector de mentiras, bulos]
  fr: [vrai ou faux, vérification, factuel, désintox]
  nl: [feit of fabel, nepnieuws, feitencheck]
  ht: [verifikasyon]

# Ratings that, at the start of a fact-checker's claim, are more likely part of the hoax than a verdict.
not_verdict_tags:
  all: [fact, attention, legend, opinion, verdad, verite, démenti]

# The same answers without the comma.
answer_openings:
  fr: [non le, non la, non les, non l, non ce, non cet, non cette, non ces, non il, non un, non une]

# A section, or a headline's first or last part ("Editorial: …"), that marks something other than reporting.
not_news:
  en: [opinion, opinions, op-ed, op-eds, oped, editorial, editorials, column, columns, columnist, columnists,
    guest column, comment, commentary, commentaries, viewpoint, letter, letters, letter to the editor,
    letters to the editor, letter of the day, blog, blogs, cartoon, cartoons, satire, humour, humor, parody, horoscope,
    horoscopes, sponsored, sponsored content, sponsored post, paid content, paid post, partner content,
    branded content, advertorial, advertorials, advertisement, promoted, advertisement feature, paid political ad, press release,
    april fools, dear editor, btcolumn, bteditorial, btspeakingout]
  es: [opiniones, editoriales, columna, columnas, columnistas, punto de vista, tribuna, cartas, cartas al director,
    cartas al editor, caricatura, caricaturas, sátira, horóscopo, horóscopos, patrocinado, contenido patrocinado,
    publirreportaje, publicidad, brandstudio, día de los inocentes]
  fr: [édito, éditos, éditoriaux, chronique, chroniques, tribunes, tribune libre, point de vue, courrier des lecteurs,
    sponsorisé, contenu sponsorisé, publireportage, publi-reportage, publicité, billet d'humeur, poisson d'avril]
  nl: [opinie, ingezonden, ingezonden stuk, ingezonden brief, commentaar, hoofdredactioneel, gesponsord, advertentie]
  ht: [opinyon, editoryal, piblisite]
  pap: [opinion di lektor, karta habrí, kolumna]

# Before a comma, at the start of a fact-checker's claim: what follows is the correction.
refusals:
  all: ["no", nope, non, nee, neen, não, nein]
