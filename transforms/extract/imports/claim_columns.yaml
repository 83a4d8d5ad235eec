# The headers that `import` recognizes, in priority order. Case, accents, spacing and punctuation are ignored.
# The headers of the claim and headline columns are in caribcheck/tables/headers.py.

# The publisher's rating text, and a verdict column that accompanies or replaces it.
rating: [rating, textual rating, final rating, our rating, review rating, truth rating, ruling, calificación, évaluation,
  notation, valoración, evaluación, reviewRating.alternateName, rating_alternateName]
verdict: [verdict, veredicto, verdicto, veracity, veracidad, véracité, dictamen, conclusion, oordeel, true or false,
  true/false, verdadero o falso, vrai ou faux]
# Used only if the file has neither a rating nor a verdict column.
label: [label, etiqueta, étiquette, class, clase, classe, classification, clasificación, result, resultado, résultat,
  target]
# Yes/no flags, in which TRUE may mean a false claim.
flag: [is fake, fake, is false, "false", fake news, is fake news, misinformation, is misinformation, is true, "true",
  is real, real, es falso, es falsa, falso, es verdadero, est faux, faux, est vrai]
url: [fact check url, fact check link, review url, check url, url, link, enlace, lien, vínculo, liga, hyperlink,
  permalink, article url, URL to fact-checked article, claimReview_url]
date: [review date, fact check date, date checked, published, date published, publication date, publish date,
  published date, published at, fecha de publicación, fecha de verificación, date de publication,
  date de vérification, date, fecha, datum, publicado, publié, timestamp, created at]
source: [fact checker, checker, checked by, verificador, vérificateur, publisher, organisation, organization,
  organización, source, fuente, outlet, medio, média, bron]
country: [territories, territory, country, countries, country code, país, países, pays, territorio, territoire, island,
  isla, île, land, location, lugar, lieu]
language: [language, lang, language code, idioma, lengua, langue, taal]
# The fact-checker's own words. "Notes" and "comments" may be private, and a "description" may be of the claim.
explanation: [explanation, explicación, explication, explicação, uitleg, toelichting, rating explanation, justification,
  justificación, finding, findings, correction, corrección, review body, reviewRating.ratingExplanation]
# Columns of caribcheck's own exports.
basis: [label basis]
id: [id]
