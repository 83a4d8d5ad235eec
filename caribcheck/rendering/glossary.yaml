# Descriptions of each column and code, in Markdown, for the data card and the Croissant metadata.
columns:
  id: The same in every version. It is a hash of the link and of the claim as it was found, before any cleaning.
  text: The claim or headline as published, without verdict words. Null where it may not be redistributed.
  language: Detected from the text. ISO 639-1, else ISO 639-3, or `und` when unsure.
  text_en: The text in English. Null where no model could translate it, or where `text` is null.
  translator: The model that made `text_en`. Null where nothing was translated.
  rating: The publisher's rating, verbatim. Null where it gave none, or where `text` is null.
  verdict: The verdict on one scale, `true`, `partly_false`, `false` or `other`. Null where there is none.
  label: The training target, 1 for false and 0 for real. Null for every other verdict, and where the row needs review.
  label_basis: Where the label or the verdict came from, `reviewer`, `fact_checker`, `dataset`, `debunk` or `outlet`.
  needs_review: Whether the row needs a reviewer's decision.
  source: The site, data set or import that the row came from.
  url: The link to the article or the fact-check.
  published: When it was published, in UTC. Null when unknown.
  territories: ISO 3166-1 codes of the Caribbean territories that it names, or else of those that its source serves.
  topics: Topics found by keyword, such as `covid`, `health` or `disaster`.
  cluster: Shared by near-duplicates, across sources and languages.
  split: Which of `train`, `validation` and `test` it is in. A cluster is never divided, and a test row stays one.

bases:
  reviewer: A decision entered in this corpus's own review. It outranks the others.
  fact_checker: A published fact-check gave the verdict, and `url` links to it.
  dataset: A data set or an imported file gave the verdict, with no link to a check.
  debunk: A headline says that the claim is false, and rules recovered the claim from it. It is no fact-check.
  outlet: Presumed real because a news outlet ran it as ordinary news. Nobody checked it.

names:
  language:
    en: English
    es: Spanish
    fr: French
    gcf: Antillean Creole
    ht: Haitian Creole
    jam: Jamaican
    nl: Dutch
    pap: Papiamento
    pt: Portuguese
    und: Undetermined
  territories:
    AG: Antigua and Barbuda
    AI: Anguilla
    AW: Aruba
    BB: Barbados
    BL: Saint Barthélemy
    BM: Bermuda
    BQ: Caribbean Netherlands
    BS: Bahamas
    BZ: Belize
    CU: Cuba
    CW: Curaçao
    DM: Dominica
    DO: Dominican Republic
    GD: Grenada
    GF: French Guiana
    GP: Guadeloupe
    GY: Guyana
    HT: Haiti
    JM: Jamaica
    KN: St Kitts and Nevis
    KY: Cayman Islands
    LC: St Lucia
    MF: Saint Martin
    MQ: Martinique
    MS: Montserrat
    PR: Puerto Rico
    SR: Suriname
    SX: Sint Maarten
    TC: Turks and Caicos Islands
    TT: Trinidad and Tobago
    VC: St Vincent and the Grenadines
    VG: British Virgin Islands
    VI: US Virgin Islands
