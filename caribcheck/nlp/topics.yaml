# Keywords by topic. Whole words match; case, accents and punctuation are ignored, and the longest phrase wins.
# The keywords of all languages apply to every text, so omit any that has another meaning in another language.
keywords:
  covid:
    all: [covid, covid19, covid2019, coronavirus, coronaviruses, corona virus, sars-cov-2, sarscov2, ncov, omicron]
    en: [delta variant, wuhan virus]
    es: [variante delta]
    fr: [variant delta, pass sanitaire]
    nl: [coronacrisis, coronavaccin, coronapandemie, coronamaatregelen, coronatest, coronabesmettingen]
    ht: [kovid, kowonaviris, koronaviris, kowona, korona]
  health:
    all: [virus, dengue, zika, chikungunya, ebola, malaria, cholera, mpox, hiv, diabetes, cancer, polio, hospital]
    en: [health, healthcare, hospitals, hospitalised, hospitalized, doctors, nurse, nurses, patients, disease, diseases,
      illness, infection, infections, infected, epidemic, pandemic, outbreak, quarantine, symptoms, vaccine, vaccines,
      vaccinated, unvaccinated, vaccination, vaccinations, medicine, medical, cures, flu, influenza, measles, monkeypox,
      tuberculosis, leptospirosis, ivermectin, hydroxychloroquine, face mask, face masks]
    es: [salud, sanitaria, hospitales, hospitalizados, hospitalizadas, médicos, pacientes, enfermedad, enfermedades,
      infección, contagios, epidemia, pandemia, cuarentena, síntomas, vacuna, vacunas, vacunación, vacunados,
      medicamento, medicamentos, gripe, sarampión, viruela, vih, sida, mascarilla, mascarillas, ivermectina]
    fr: [santé, sanitaire, hôpital, hôpitaux, médecin, médecins, maladie, maladies, épidémie, pandémie, symptômes,
      vaccin, vaccins, vacciné, vaccinés, vaccinées, médicament, médicaments, grippe, rougeole, variole, paludisme,
      chlordécone, ivermectine, chloroquine]
    nl: [gezondheid, volksgezondheid, ziekenhuis, ziekenhuizen, ziekte, patiënten, besmettingen, vaccinatie,
      vaccinaties, gevaccineerd, griep, kanker, mazelen]
    ht: [lasante, lopital, doktè, maladi, epidemi, pandemi, vaksen, vaksinasyon, kolera, viris, medikaman]
    pap: [salú, dòkter, malesa, pashènt, bakuna, vakuna, bakunashon, vakunashon]
  disaster:
    all: [tsunami, tornado, cyclone]
    en: [hurricane, hurricanes, tropical storm, tropical depression, storm surge, earthquake, earthquakes, quake,
      aftershock, flood, floods, flooding, landslide, landslides, mudslide, volcano, volcanic, eruption, drought,
      wildfire, wildfires, natural disaster, disaster relief, oil spill]
    es: [huracán, huracanes, ciclón, tormenta tropical, depresión tropical, terremoto, terremotos, sismo, sismos,
      temblor, inundación, inundaciones, deslizamientos, volcán, erupción, sequía, incendio forestal, desastre natural]
    fr: [ouragan, ouragans, tempête tropicale, séisme, séismes, tremblement de terre, inondation, inondations,
      glissement de terrain, sécheresse, catastrophe naturelle]
    nl: [orkaan, orkanen, tropische storm, aardbeving, overstroming, overstromingen, wateroverlast, vulkaan, droogte]
    ht: [siklòn, tranblemanntè, tranbleman tè, tranbleman de tè, goudougoudou, inondasyon, sechrès]
    pap: [orkan, horcan, inundashon, tormenta tropikal]
  election:
    en: [election, elections, electoral, by-election, ballot, ballots, voter, voters, polling station, referendum]
    es: [elección, elecciones, electorales, comicios, votantes, plebiscito, referendo]
    fr: [électorale, électeurs, scrutin, la présidentielle, les législatives]
    nl: [verkiezing, verkiezingen, kiezers, stembureau]
    ht: [eleksyon, elektoral]
    pap: [elekshon, eleccion]
  crime:
    en: [crime, crimes, murder, murders, murdered, homicide, homicides, kidnapping, kidnappings, kidnapped, robbery,
      gang, gangs, gunman, gunmen, trafficking, rape]
    es: [crimen, asesinato, asesinatos, asesinado, asesinada, asesinan, homicidio, secuestro, pandilla, pandillas,
      narcotráfico, tiroteo, balacera]
    fr: [meurtre, assassinat, assassiné, enlèvement, braquage, fusillade, trafic de drogue]
    nl: [moord, vermoord, ontvoering, overval, schietpartij, criminaliteit]
    ht: [kidnapin, kidnape, asasina, bandi, ansasen]
    pap: [atrako, atraco, asesinashon, tiramentu]
  migration:
    en: [migrant, migrants, migration, immigrant, immigrants, immigration, refugee, refugees, asylum, deported,
      deportation, deportations, deportees, visa-free, visas]
    es: [migrante, migrantes, migración, migratoria, inmigrante, inmigrantes, inmigración, refugiados, deportados,
      deportación, indocumentados, balseros]
    fr: [immigrés, réfugiés, demandeurs d'asile, sans-papiers]
    nl: [migranten, migratie, immigratie, vluchtelingen, asielzoekers, ongedocumenteerden]
    ht: [migran, imigran, imigrasyon, depòte, depòtasyon, refijye]
    pap: [migrashon, imigrante, refugiado]

# Topics that imply a broader topic.
implies:
  covid: health

# Longer phrases that mask a keyword and map to no topic.
unrelated: [computer virus, virus informático, virus informatique, Tropic of Cancer, landslide victory, landslide win,
  by a landslide, in a landslide, flood of, Carolina Hurricanes, Miami Hurricanes, Leeward Islands Hurricanes]
